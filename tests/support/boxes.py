"""Boxes to pass on. Their cards are made up, and as hard to pack as chance makes them."""

import random

from assistant.formats import box_text
from assistant.formats.carried import pack
from assistant.games import GAMES
from assistant.games.carnuta.box import CarnutaBox
from assistant.games.carnuta.cards import INGREDIENTS, Face

WHOLE_BOX = 80
"""72 ingredient cards, and 8 starting cards."""
NAMES = ("Champiñón", "Huevo", "Calavera", "Trébol", "Muérdago", "Fresa silvestre", "Miel", "Pluma")


def carnuta_box(cards: int = WHOLE_BOX) -> CarnutaBox:
    chance, faces = random.Random(1), set[Face]()
    while len(faces) < cards:
        ingredient, *per = chance.choices(INGREDIENTS, k=chance.randint(1, 4))
        faces.add(Face(ingredient, chance.randint(1, 12), tuple(per), chance.random() < 0.2))
    icons = ("mushroom", "egg", "skull", "clover", "leaf", "cherry", "droplet", "feather")
    return CarnutaBox(NAMES, icons, faces=tuple(sorted(faces)), reserves=(8, 10, 12))  # type: ignore[arg-type]


def code_of(box: CarnutaBox) -> str:
    return pack("box", box_text.write_body(GAMES["carnuta"], box))
