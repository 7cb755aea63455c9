"""A finished game in a code: its record, with each move's time as seconds since the last."""

from typing import Any

from assistant import clock, codec

KIND = "game"
_GAP = codec.Shape(int, optional=True)


def write_game(record: dict[str, Any]) -> dict[str, Any]:
    last, gaps, moves = clock.read_time(record["created"]), [], []
    for move in map(dict, record["moves"]):
        at = clock.read_time(move.pop("at")) if "at" in move else None
        gaps.append(None if at is None else at - last)
        moves.append(move)
        last = last if at is None else at
    return record | {"moves": moves, "gaps": gaps}


def as_record(body: object) -> dict[str, Any]:
    """For `read_record`, which checks it."""
    record = codec.expect(dict, body)
    last, moves = codec.within("created", clock.read_time, record.get("created")), []
    given, gaps = (
        codec.within(key, codec.expect, list, record.get(key)) for key in ("moves", "gaps")
    )
    for number, move in enumerate(given):
        gap = codec.within("gaps", codec.read, _GAP, gaps[number] if number < len(gaps) else None)
        last += gap or 0
        moves.append(codec.expect(dict, move) | ({} if gap is None else {"at": _time(last)}))
    return record | {"moves": moves}


def _time(seconds: int) -> str:
    """One that no calendar has is left for `read_record` to refuse."""
    try:
        return clock.write_time(seconds)
    except (OverflowError, ValueError, OSError):
        return ""
