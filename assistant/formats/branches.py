"""A record's `branches`: the steps of a game that went on differently on two copies.

Each is a move or a `choice`. Its `after` and `target` count through this same list from 1, and
without `after` it follows the one before.
"""

from typing import Annotated, Any

from assistant import clock, codec
from assistant.games.game import AnyGame
from assistant.games.problems import Malformed
from assistant.games.reasons import Reason
from assistant.games.timeline import Number
from assistant.games.values import Between
from assistant.merging.steps import Choice, Steps, numbered, step

_AFTER = codec.shape_of(Annotated[tuple[Number, ...], Between(0, 1000)])


def write_branches(steps: Steps) -> list[dict[str, Any]]:
    numbers = {key: number for number, key in enumerate(steps, 1)}
    written = []
    for number, each in enumerate(steps.values(), 1):
        if isinstance(each.did, Choice):
            raw = {"choice": codec.dump(each.did)}
        else:
            raw = codec.dump(numbered(each.did, numbers.get(each.target or "")))
        if (after := sorted(numbers[key] for key in each.after)) != [number - 1]:
            raw["after"] = after
        written.append(raw if each.at is None else raw | {"at": clock.write_time(each.at)})
    return written


def read_branches(game: AnyGame, raw: object) -> Steps:
    steps: Steps = {}
    ids: list[str] = []
    for each in codec.expect(list, raw):
        given = dict(codec.expect(dict, each))
        after = codec.read(_AFTER, given.pop("after", [len(ids)]))
        if any(number > len(ids) for number in after):
            raise Malformed(Reason.OUT_OF_RANGE, low=1, high=len(ids)).at("after")
        at = clock.read_time(given.pop("at")) if "at" in given else None
        is_choice = "choice" in given
        did = (
            codec.load(Choice, given["choice"]) if is_choice else codec.load_entry_move(game, given)
        )
        new = step((ids[number - 1] for number in after), did, at, ids)
        steps.setdefault(new.id, new)
        ids.append(new.id)
    return steps
