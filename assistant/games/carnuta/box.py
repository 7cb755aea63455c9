"""What a group knows about its Carnuta box. None of it is in the rules that we have."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Annotated, ClassVar, Self, cast, get_args

from assistant.games.base import Move
from assistant.games.box import Box, Kinship, Unsure, follow
from assistant.games.carnuta import pairing
from assistant.games.carnuta.cards import INGREDIENTS, Face, Ingredient
from assistant.games.carnuta.handing import HandIn
from assistant.games.carnuta.moves import (
    Icon,
    Icons,
    Labels,
    NameIngredients,
    OwnIngredients,
    WithFace,
)
from assistant.games.carnuta.reasons import CarnutaReason
from assistant.games.carnuta.state import CarnutaOptions, CarnutaState
from assistant.games.guidance import Guidance, changes_guidance
from assistant.games.moves import SetOption
from assistant.games.problems import Malformed, Refusal
from assistant.games.reasons import Reason
from assistant.games.values import MAX_NAME, Between, Text, moved_up, put, repeated_name, without

MAX_FACES = 400

Runes = Annotated[int, Between(0, 99)]
Faces = Annotated[tuple[Face, ...], Between(0, MAX_FACES)]
Label = Annotated[str, Text(MAX_NAME)]


@dataclass(frozen=True)
class LabelIngredient(Move):
    """Only what differs from the old value is changed, so another phone's edit stays."""

    ingredient: Ingredient
    name: Label = ""
    icon: Icon = ""
    old_name: Label = ""
    old_icon: Icon = ""


@dataclass(frozen=True)
class RaiseIngredient(Move):
    ingredient: Ingredient


@dataclass(frozen=True)
class ForgetFace(Move):
    old: Face


class AddFace(WithFace):
    pass


@dataclass(frozen=True)
class CorrectFace(WithFace):
    old: Face


@dataclass(frozen=True)
class NoteReserve(Move):
    players: Annotated[int, Between(2, 4)]
    runes: Runes | None = None


@dataclass(frozen=True)
class CarnutaBox(Box):
    edits = (
        *(NameIngredients, LabelIngredient, RaiseIngredient),
        *(AddFace, CorrectFace, ForgetFace, NoteReserve),
    )
    icon_choices: ClassVar[tuple[str, ...]] = get_args(Icon)

    names: Labels = ("",) * 8
    icons: Icons = ("",) * 8
    order: Annotated[tuple[Ingredient, ...], Between(8, 8)] = INGREDIENTS
    faces: Faces = ()
    seen_once: Faces = ()
    """The faces that are known from a single table."""
    reserves: Annotated[tuple[Runes | None, ...], Between(3, 3)] = (None, None, None)
    """For 2, 3 and 4 players."""
    guidance: Guidance | None = None
    by_cards: bool | None = None

    def __post_init__(self) -> None:
        if len(set(self.order)) != len(INGREDIENTS):
            raise Malformed(Reason.REPEATED_ITEM).at("order")

    def name(self, ingredient: Ingredient) -> str:
        return self.names[INGREDIENTS.index(ingredient)]

    def icon(self, ingredient: Ingredient) -> str:
        return self.icons[INGREDIENTS.index(ingredient)]

    @property
    def is_new(self) -> bool:
        """Nobody has counted a card with it, or said what an ingredient is."""
        return not (self.faces or any(self.names) or any(self.icons))

    def reserve(self, players: int) -> int | None:
        return self.reserves[players - 2]

    def arranged(self, rows: Sequence[str]) -> Sequence[str]:
        return self.order

    def edited(self, edit: Move) -> Self:
        match edit:
            case NameIngredients(names, icons):
                check_naming(edit)
                return replace(self, names=names, icons=icons)
            case LabelIngredient(ingredient, name, icon, old_name, old_icon):
                at = INGREDIENTS.index(ingredient)
                names = self.names if name == old_name else put(self.names, at, name)
                icons = self.icons if icon == old_icon else put(self.icons, at, icon)
                return self.edited(NameIngredients(names, icons))
            case RaiseIngredient(ingredient):
                return replace(self, order=moved_up(self.order, ingredient))
            case ForgetFace(old):
                faces, seen_once = without(self.faces, old), without(self.seen_once, old)
                return replace(self, faces=faces, seen_once=seen_once)
            case AddFace() if edit.face not in self.faces and len(self.faces) >= MAX_FACES:
                raise Refusal(CarnutaReason.TOO_MANY_FACES, most=MAX_FACES)
            case AddFace():
                return self._vouching_for(edit.face)
            case CorrectFace(old=old):
                return self.edited(ForgetFace(old))._vouching_for(edit.face)
            case NoteReserve(players, runes):
                return replace(self, reserves=put(self.reserves, players - 2, runes))
        return self

    def taught(self, state: CarnutaState, moves: Sequence[Move]) -> Self:
        # A face that was entered and then removed or changed was a slip.
        kept = {face for druid in state.druids for face in druid.potion.faces}
        shown = [m.face for m in moves if isinstance(m, WithFace)]
        shown += [face for m in moves if isinstance(m, HandIn) for face in m.faces]
        shown = [face for face in shown if face in kept]
        if own := self._own_labels(state):
            return self._with_faces(_carried_over(shown, pairing.alike(self._places, own._places)))
        box = self._with_faces(shown)
        if state.naming is not None and state.naming in moves:
            box = box._with_labels(state.naming.names, state.naming.icons)
        if changes_guidance(moves):
            box = replace(box, guidance=state.options.guidance)
        if any(isinstance(move, SetOption) and move.option == "by_cards" for move in moves):
            box = replace(box, by_cards=state.options.by_cards)
        return box

    def corrected(self, then: Self, now: Self) -> Self:
        faces, seen_once = follow(self.faces, self.seen_once, then.faces, now.faces)
        box = replace(self, faces=())._with_faces(faces)
        return replace(box, seen_once=tuple(face for face in box.faces if face in seen_once))

    def settled(self) -> Self:
        return replace(self, seen_once=())

    def opening(self, options: CarnutaOptions) -> CarnutaOptions:
        by_cards = options.by_cards if self.by_cards is None else self.by_cards
        return replace(options.guided(self.guidance), by_cards=by_cards)

    def labels(self) -> Self:
        return type(self)(names=self.names, icons=self.icons)

    def has_rows_of(self, other: Self) -> bool:
        in_place = other.labels()._numbered_like(self).labels() == other.labels()
        return in_place and not any(self._differs(other, each) for each in INGREDIENTS)

    def for_one_game(self) -> Move:
        return OwnIngredients(self.names, self.icons)

    def at_table(self, state: CarnutaState) -> Self:
        """A game with its own places follows us in each ingredient that both boxes have."""
        own = self._own_labels(state)
        if own is None:
            return self
        ours = pairing.alike(self._places, own._places)
        names = ((i in ours and self.name(ours[i])) or own.name(i) for i in INGREDIENTS)
        icons = ((i in ours and self.icon(ours[i])) or own.icon(i) for i in INGREDIENTS)
        box = replace(own, names=tuple(names), icons=cast(Icons, tuple(icons)))
        return box._with_faces(_carried_over(self.faces, {our: i for i, our in ours.items()}))

    def _own_labels(self, state: CarnutaState) -> Self | None:
        own = state.naming if state.has_own_rows else None
        return type(self)(names=own.names, icons=own.icons) if own else None

    def passed_on(self) -> Self:
        return replace(self, guidance=None, by_cards=None)

    def merged(self, other: Self) -> Self:
        other = other._numbered_like(self)
        reserves = zip(self.reserves, other.reserves, strict=True)
        # Faces name ingredients by id, so they carry over only where both boxes mean the same.
        alike = {each for each in INGREDIENTS if not self._differs(other, each)}
        names = (other.name(each) * (each in alike) for each in INGREDIENTS)
        icons = (other.icon(each) * (each in alike) for each in INGREDIENTS)
        box = replace(
            self._with_labels(tuple(names), cast(Icons, tuple(icons))),
            order=other.order if self.order == INGREDIENTS else self.order,
            reserves=tuple(theirs if ours is None else ours for ours, theirs in reserves),
            guidance=self.guidance or other.guidance,
            by_cards=other.by_cards if self.by_cards is None else self.by_cards,
        )
        return box._with_faces(f for f in other.faces if {f.ingredient, *f.per} <= alike)

    def places_in(self, model: Self, same: Kinship, akin: Kinship) -> tuple[int, ...]:
        ours, theirs = (replace(box, order=INGREDIENTS)._places for box in (model, self))
        pairs = pairing.all_placed(ours, theirs, same, akin)
        moves = any(pairs[each.id] != each.id for each in theirs if each.is_used)
        return tuple(INGREDIENTS.index(pairs[each]) for each in INGREDIENTS) if moves else ()

    def moved_to(self, places: Sequence[int]) -> Self:
        box = self._numbered([each for _, each in sorted(zip(places, INGREDIENTS, strict=True))])
        return replace(box, order=INGREDIENTS) if self.order == INGREDIENTS else box

    @property
    def known_cards(self) -> int:
        return len(self.faces)

    def without_cards(self) -> Self:
        return replace(self, faces=(), seen_once=())

    def unsure(self, other: Self) -> Sequence[Unsure]:
        return pairing.unsure(self._places, other._places)

    def aligned(self, other: Self, answers: Mapping[str, str]) -> Self:
        new = pairing.placed(self._places, other._places, answers)
        names = {new[each]: other.name(each) for each in new}
        icons = {new[each]: other.icon(each) for each in new}
        return replace(
            other,
            names=tuple(self.name(each) or names.get(each, "") for each in INGREDIENTS),
            icons=cast(Icons, tuple(self.icon(i) or icons.get(i, "") for i in INGREDIENTS)),
            order=other.order if self.is_new else self.order,
            faces=_carried_over(other.faces, new),
        )

    @property
    def _places(self) -> list[pairing.Place]:
        shown = {each for face in self.faces for each in (face.ingredient, *face.per)}
        return [pairing.Place(i, self.name(i), self.icon(i), i in shown) for i in self.order]

    def _is_like(self, ours: Ingredient, other: Self, theirs: Ingredient) -> bool:
        same_icon = self.icon(ours) and self.icon(ours) == other.icon(theirs)
        return bool(same_icon or repeated_name([self.name(ours), other.name(theirs)]))

    def _differs(self, other: Self, each: Ingredient) -> bool:
        labelled = all(box.name(each) or box.icon(each) for box in (self, other))
        return labelled and not self._is_like(each, other, each)

    def _numbered_like(self, model: Self) -> Self:
        """Two groups seldom enter their ingredients in one order. This box, in the model's."""
        ids = list(INGREDIENTS)
        for at, wanted in enumerate(INGREDIENTS):
            same_sky = (each for each in ids if each[:-1] == wanted[:-1])
            found = next((each for each in same_sky if model._is_like(wanted, self, each)), None)
            if found and not model._is_like(wanted, self, ids[at]):
                ids[ids.index(found)], ids[at] = ids[at], found
        return self._numbered(ids)

    def _numbered(self, ids: Sequence[Ingredient]) -> Self:
        """`ids` has, for each place, the ingredient that goes there."""
        new = dict(zip(ids, INGREDIENTS, strict=True))
        return replace(
            self,
            names=tuple(map(self.name, ids)),
            icons=cast(Icons, tuple(map(self.icon, ids))),
            order=tuple(new[each] for each in self.order),
            faces=_carried_over(self.faces, new),
        )

    def _with_faces(self, faces: Iterable[Face]) -> Self:
        known = list(dict.fromkeys((*self.faces, *faces)))[:MAX_FACES]
        return self if len(known) == len(self.faces) else replace(self, faces=tuple(sorted(known)))

    def _vouching_for(self, face: Face) -> Self:
        return replace(self._with_faces([face]), seen_once=without(self.seen_once, face))

    def _with_labels(self, names: Labels, icons: Icons) -> Self:
        box = self
        for index, (name, icon) in enumerate(zip(names, icons, strict=True)):
            if not self.names[index] and not repeated_name([*box.names, name]):
                icons = put(box.icons, index, box.icons[index] or icon)
                box = replace(box, names=put(box.names, index, name), icons=icons)
        return box


def _carried_over(faces: Iterable[Face], new: pairing.Pairs) -> tuple[Face, ...]:
    """In the new places, less any that names an ingredient which has none."""
    return tuple(
        replace(face, ingredient=new[face.ingredient], per=tuple(new[each] for each in face.per))
        for face in faces
        if {face.ingredient, *face.per} <= new.keys()
    )


def check_naming(naming: NameIngredients) -> None:
    if name := repeated_name(naming.names):
        raise Refusal(CarnutaReason.SAME_INGREDIENT_NAME, name=name)
