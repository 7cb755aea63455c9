"""BoardGameGeek's XML of a user's plays."""

import io
from collections.abc import Callable, Iterator
from itertools import chain
from xml.etree.ElementTree import Element

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import ParseError, iterparse

from assistant.codec import shown
from assistant.formats.files import MAX_DEPTH
from assistant.formats.past.dates import read_date
from assistant.formats.past.plays import Origin, PastPlay, PastPlays, PastSeat, check_count
from assistant.formats.past.titles import game_called
from assistant.formats.past.values import read_plain_score, read_tick, tidy, words
from assistant.games.problems import Malformed, Problem
from assistant.games.reasons import Reason
from assistant.games.values import NAME

_MOST_IN_A_PLAY = 1000


class _Text(io.TextIOBase):
    """Blocks of text, as the parser wants them."""

    def __init__(self, blocks: Iterator[str]) -> None:
        # Copied from a browser, it comes after a line about style sheets.
        first = next(blocks, "")
        self._blocks = chain([first[max(first.find("<"), 0) :]], blocks)

    def read(self, _size: int | None = -1, /) -> str:
        return next(self._blocks, "").rstrip("\x1a\0")


def read_plays(blocks: Callable[[], Iterator[str]]) -> PastPlays:
    """`blocks` gives the text from its start."""
    found, number = PastPlays(), 0
    check_count(sum(block.count("<play ") for block in blocks()))
    try:
        elements = _root_then_plays(_Text(blocks()))
        total = _text(next(elements), "total")
        for number, element in enumerate(elements, 1):
            _read(found, element, Origin("play", number, shown(_text(element, "date"))))
    except DefusedXmlException:
        raise Malformed(Reason.XML_ENTITIES) from None
    except ParseError as error:
        line, column = error.position
        raise Malformed(Reason.NOT_XML, line=line, column=column + 1) from None
    if total.isdecimal() and len(total) < 10 and int(total) > number:
        found.remarks.append(Problem(Reason.MORE_PAGES, here=number, total=int(total)))
    return found


def _root_then_plays(text: _Text) -> Iterator[Element]:
    """Only one play is in memory at a time."""
    events = iterparse(text, ("start", "end"))
    _, root = next(events)
    if root.tag != "plays":
        raise Malformed(Reason.OTHER_KIND_OF_FILE, kind="xml")
    yield root
    depth = size = 1
    for event, element in events:
        depth, size = depth + (1 if event == "start" else -1), size + 1
        if depth > MAX_DEPTH:
            raise Malformed(Reason.TOO_DEEP, most=MAX_DEPTH)
        if size > _MOST_IN_A_PLAY:
            raise Malformed(Reason.TOO_MANY_VALUES)
        if (event, element.tag) == ("end", "play"):
            yield element
            root.clear()
            size = 0


def _read(found: PastPlays, element: Element, origin: Origin) -> None:
    with found.reading(origin):
        item = element.find("item")
        if item is None:
            raise Malformed(Reason.MISSING).at("item")
        if game := game_called(_text(item, "name"), _text(item, "objectid")):
            found.plays.append(_play(element, game, origin))
        else:
            found.count_other(_text(item, "name"))


def _play(element: Element, game: str, origin: Origin) -> PastPlay:
    seats = tuple(map(_seat, element.iterfind("players/player")))
    uid = _text(element, "id").lstrip("0")
    play = PastPlay(game, read_date(_text(element, "date")), seats, origin, uid)
    play.describe(
        location=_text(element, "location"),
        note=element.findtext("comments", ""),
        minutes=_text(element, "length"),
    )
    play.left_out = _flag(element, "nowinstats") or _flag(element, "incomplete")
    if _flag(element, "incomplete"):
        play.remark(Reason.INCOMPLETE_PLAY)
    if (quantity := _text(element, "quantity")) not in ("", "0", "1"):
        play.remark(Reason.SEVERAL_PLAYS, value=shown(quantity))
    return play


def _seat(player: Element) -> PastSeat:
    name = _text(player, "name") or _text(player, "username")
    return PastSeat(
        None if not name or words(name) == "anonymous player" else NAME.clean(name),
        read_plain_score(_text(player, "score")).points,
        _flag(player, "win"),
        _text(player, "startposition") == "1",
    )


def _text(element: Element, attribute: str) -> str:
    return tidy(element.get(attribute, ""))


def _flag(element: Element, attribute: str) -> bool:
    return bool(read_tick(_text(element, attribute)))
