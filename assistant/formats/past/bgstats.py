"""An export of the BG Stats app, or one of its .bgsplay files: lists that are linked by ids."""

from collections import Counter
from collections.abc import Iterable
from itertools import islice
from typing import Any

from assistant import codec
from assistant.formats.files import LongList
from assistant.formats.past.dates import read_date
from assistant.formats.past.plays import Origin, PastPlay, PastPlays, PastSeat, check_count
from assistant.formats.past.titles import game_called
from assistant.formats.past.values import read_score, read_tick, tidy
from assistant.games.problems import Malformed
from assistant.games.reasons import Reason
from assistant.games.values import MAX_SEATS, NAME, folded

Item = dict[str, Any]


def is_export(raw: object) -> bool:
    return isinstance(raw, dict) and "plays" in raw and "format" not in raw


def read_export(raw: Item) -> PastPlays:
    found = PastPlays()
    check_count(len(_list(raw, "plays")))
    linked = {kind: _by_id(raw, kind) for kind in ("game", "player", "location")}
    _tell_apart(linked["player"].values())
    for number, play in enumerate(_list(raw, "plays"), 1):
        date = _text(play, "playDate") if isinstance(play, dict) else ""
        origin = Origin("play", number, codec.shown(date[:10]))
        with found.reading(origin):
            entry = _follow(linked, "game", codec.expect(dict, play))
            # The catalogue's name outranks the one that the user gave it.
            game = game_called(_text(entry, "bggName"), _text(entry, "bggId"))
            if game := game or game_called(_text(entry, "name")):
                found.plays.append(_play(play, game, origin, linked))
            else:
                found.count_other(_text(entry, "name"))
    return found


def _play(raw: Item, game: str, origin: Origin, linked: dict[str, dict[str, Item]]) -> PastPlay:
    scores = [
        codec.expect(dict, each) for each in islice(_list(raw, "playerScores"), MAX_SEATS + 1)
    ]
    if all(_text(each, "seatOrder") in set("12345678") for each in scores):
        scores.sort(key=lambda each: _text(each, "seatOrder"))
    seats = tuple(_seat(each, _follow(linked, "player", each)) for each in scores)
    play = PastPlay(game, read_date(_text(raw, "playDate")), seats, origin, _text(raw, "uuid"))
    play.left_out = _flag(raw, "ignored")
    play.describe(
        location=_text(linked["location"].get(_text(raw, "locationRefId"), {}), "name"),
        note=_text(raw, "comments"),
        minutes=_text(raw, "durationMin"),
    )
    return play


def _seat(raw: Item, player: Item) -> PastSeat:
    return PastSeat(
        None if _flag(player, "isAnonymous") else NAME.clean(_text(player, "name")),
        read_score(_text(raw, "score")),
        _flag(raw, "winner"),
        _flag(raw, "startPlayer"),
    )


def _tell_apart(players: Iterable[Item]) -> None:
    """Two people may share a name there, and not here. The second Dani becomes Dani (2)."""
    seen: Counter[str] = Counter()
    for player in sorted(players, key=lambda each: _text(each, "id").zfill(20)):
        name = _text(player, "name")
        seen[folded(name)] += 1
        if name and seen[folded(name)] > 1:
            player["name"] = f"{name[: NAME.longest - 5]} ({seen[folded(name)]})"


def _by_id(raw: Item, kind: str) -> dict[str, Item]:
    return {_text(item, "id"): item for item in _list(raw, f"{kind}s") if isinstance(item, dict)}


def _follow(linked: dict[str, dict[str, Item]], kind: str, source: Item) -> Item:
    key = f"{kind}RefId"
    if _text(source, key) not in linked[kind]:
        raise Malformed(Reason.MISSING).at(key)
    return linked[kind][_text(source, key)]


def _list(raw: Item, key: str) -> LongList | list[Any]:
    items = raw.get(key) or []
    return items if isinstance(items, LongList) else codec.within(key, codec.expect, list, items)


def _text(raw: Item, key: str) -> str:
    """Whichever type the app, or a program that has been through the file, gave the value."""
    value = raw.get(key)
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return "" if value is None else tidy(str(value))


def _flag(raw: Item, key: str) -> bool:
    return bool(read_tick(_text(raw, key)))
