"""The evenings of tests/cases/taps.jsonl, and tapping their cards in as a player would."""

import json
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from tests.support.phone import Phone

Json = dict[str, Any]

_CASES = Path(__file__).parents[1] / "cases" / "taps.jsonl"
EVENINGS = [json.loads(line) for line in _CASES.read_text("utf-8").splitlines()]
_EXTRAS = {"add_salt": "add=salt", "take_token": "add=token"}


def count_potion(phone: "Phone", record: Json, seat: int) -> None:
    pieces = [move for move in record["moves"] if move.get("seat") == seat]
    pieces.sort(key=lambda piece: piece["ingredient"])
    for row, pile in groupby(pieces, lambda piece: piece["ingredient"]):
        phone.card_keys(f"pile={row}")
        for piece in pile:
            _enter(phone, piece)


def _face(card: Json) -> tuple[int, list[str], bool]:
    return card["points"], sorted(card.get("per", [])), bool(card.get("double"))


def _enter(phone: "Phone", piece: Json) -> None:
    """With one tap if the keypad shows its face."""
    if piece["do"] in _EXTRAS:
        return phone.card_keys(_EXTRAS[piece["do"]])
    known = phone.page.locator("#faces button")
    shown = known.evaluate_all("keys => keys.map((key) => JSON.parse(key.dataset.piece))")
    if _face(piece) in (faces := list(map(_face, shown))):
        phone.taps += 1
        return known.nth(faces.index(_face(piece))).tap()
    points, per, double = _face(piece)
    return phone.card_keys(f"key={points}", *(f"per={r}" for r in per), *["double"] * double)
