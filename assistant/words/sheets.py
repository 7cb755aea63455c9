"""Results as plain text and as spreadsheet rows."""

import json
from collections.abc import Iterable, Iterator, Mapping

from tabulate import tabulate

from assistant import clock
from assistant.formats.spreadsheet import write_csv
from assistant.games import GAMES
from assistant.games.box import Box
from assistant.games.standings import standings
from assistant.services.group import boxes
from assistant.services.history import games
from assistant.services.library import Library
from assistant.services.transfer.report import Imported, Report
from assistant.store.results import Listed
from assistant.words.direction import plain
from assistant.words.environment import macros, player_name, words_of
from assistant.words.language import _, language
from assistant.words.voice import Voice


def text_sheet(voice: Voice) -> str:
    game, state = voice.game, voice.state
    result = standings(game, state)
    rows = [
        [
            plain(voice.words.column(row, voice.box)),
            *(game.cell(state, seat, row).points for seat in state.order),
        ]
        for row in game.rows
    ]
    rows.append([_("Total"), *(result.score(seat) for seat in state.order)])
    rows.append([_("Place"), *(result.place(seat) for seat in state.order)])
    heading = plain(macros("words/status.html").status(voice, result))
    table = tabulate(rows, ["", *map(voice.name, state.order)], missingval="-")
    return f"{game.title}: {heading}\n\n{table}"


def verdict_words() -> dict[str, str]:
    return {
        "added": _("Added"),
        "updated": _("Brought up to date"),
        "restored": _("Restored"),
        "present": _("Already here"),
        "replaced": _("Now here in full, in place of its line from a sheet"),
        "forked": _("Changed on both sides, so it has another version"),
        "removed": _("Deleted on the other side"),
        "gone": _("Deleted on both sides"),
        "changed": _("Deleted on one side, but changed on the other"),
        "erased": _("Erased here, and left out"),
        "differs": _("Different here, and kept as it is"),
        "deleted": _("Deleted here, and left so"),
    }


def import_line(game: Imported) -> str:
    verdict = verdict_words()[game.verdict]
    names = ", ".join(player_name(name, seat) for seat, name in enumerate(game.names))
    return f"{verdict}: {GAMES[game.game].title}, {game.date} ({names})"


def other_lines(report: Report) -> Iterator[str]:
    """What an import did besides its games."""
    yield from (box_line(*box) for box in report.boxes.items())
    for old, new in report.renamed:
        yield _("%(old)s is now called %(new)s.", old=old, new=new)
    if report.by_name:
        names = ", ".join(report.by_name)
        yield _("Taken for your players of the same name: %(names)s.", names=names)


def box_line(game: str, changed: bool) -> str:
    title = GAMES[game].title
    if changed:
        return _("This file has changed the group’s cards for %(title)s.", title=title)
    return _("Nothing new in the group’s cards for %(title)s.", title=title)


def group_csv(library: Library, group_id: int) -> Iterator[str]:
    known = {game.id: boxes.current(library, group_id, game) for game in GAMES.values()}
    return write_csv(_csv_rows(games.all_results(library, group_id), known), language.get())


def _csv_rows(
    finished: Iterable[Listed], known: Mapping[str, Box]
) -> Iterator[list[str | int | None]]:
    """One row for each player of each finished game. Every game's sheet has its own columns."""
    yield [
        *(_("Date"), _("Game"), _("Player"), _("Points"), _("Place"), _("Won"), _("Started")),
        *(_("Minutes"), _("In statistics"), _("Note")),
        *(
            f"{game.title}: {plain(words_of(game.id).column(row, known[game.id]))}"
            for game in GAMES.values()
            for row in game.rows
        ),
        *(_("Game id"), _("Location")),
    ]
    for table in finished:
        date = f"{clock.local(table.created_at, table.zone):%Y-%m-%d %H:%M}"
        for seat in table.seats:
            breakdowns = {table.game: json.loads(seat.breakdown)}
            points = [
                cell
                for game in GAMES.values()
                for cell in breakdowns.get(game.id) or [None] * len(game.rows)
            ]
            yield [
                *(date, GAMES[table.game].title, player_name(seat.name, seat.seat)),
                *(seat.total, seat.place, int(seat.place == 1), seat.started, table.minutes),
                *(int(not table.left_out), table.note),
                *points,
                *(table.uid, table.location),
            ]
