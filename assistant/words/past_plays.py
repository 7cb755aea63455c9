"""What an import of past plays has to say besides its games, as plain text."""

from collections.abc import Iterator
from datetime import date

from babel.dates import format_date, format_skeleton

from assistant.formats.past.doubts import Doubt, Reply
from assistant.formats.past.headings import Role, name_in
from assistant.formats.past.plays import Origin, PastPlays
from assistant.games import GAMES
from assistant.games.reasons import Reason
from assistant.services.transfer.past_plays import Plan
from assistant.words.language import _, locale
from assistant.words.voice import explain_file

_TITLES_LISTED = 12
_DOUBTS_IN_A_LINE = 5


def long_day(day: date, has_year: bool = True) -> str:
    if has_year:
        return format_date(day, "long", locale=locale())
    return format_skeleton("MMMMd", day, locale=locale())


def short_day(written: str) -> str:
    return format_date(date.fromisoformat(written.zfill(10)), locale=locale())


def place(origin: Origin) -> str:
    number = origin.number
    where = {
        "row": _("Row %(number)s", number=number),
        "column": _("Column %(number)s", number=number),
        "play": _("Play %(number)s", number=number),
    }[origin.unit]
    return f"{where} ({origin.date})" if origin.date else where


def question(doubt: Doubt) -> str:
    origin, text = doubt.problem.params.get("origin"), explain_file(doubt.problem)
    return f"{place(origin)}: {text}" if isinstance(origin, Origin) else text


def skipped_lines(plan: Plan) -> Iterator[str]:
    return (f"{place(each.origin)}: {explain_file(each.cause)}" for each in plan.skipped)


def remark_lines(found: PastPlays, plan: Plan) -> Iterator[str]:
    """On the file, and on the plays that are added."""
    yield from map(explain_file, found.remarks)
    for each in plan.new:
        yield from (f"{place(each.play.origin)}: {explain_file(r)}" for r in each.play.remarks)


def other_games_line(found: PastPlays) -> str:
    """With their titles, among which a misspelt one of ours would show."""
    others = found.other_games
    titles = ", ".join(f"{title} ({plays})" for title, plays in others.most_common(_TITLES_LISTED))
    titles += "…" if len(others) > _TITLES_LISTED else "."
    return _(
        "Plays of other games, skipped: %(number)s. %(titles)s",
        number=others.total(),
        titles=titles,
    )


def report_lines(found: PastPlays, plan: Plan) -> Iterator[str]:
    yield from (_("Skipped. %(cause)s", cause=line) for line in skipped_lines(plan))
    yield from remark_lines(found, plan)
    if found.other_games:
        yield other_games_line(found)


def doubts_line(found: PastPlays) -> str:
    """For the command line: the open doubts, each with the flag or the edit that settles it."""
    doubts = found.doubts.open
    lines = [f"{question(each)} {_remedy(each, found)}" for each in doubts[:_DOUBTS_IN_A_LINE]]
    if more := len(doubts) - len(lines):
        lines.append(_("And %(number)s more.", number=more))
    return " ".join(lines)


def _remedy(doubt: Doubt, found: PastPlays) -> str:
    code, values = doubt.problem.code, [choice.value for choice in doubt.choices]
    if code == Reason.WHICH_GAME or doubt.problem.params.get("by_flag"):
        options = [f"--game {game}" for game in GAMES]
    elif code == Reason.WHICH_DATES:
        options = [f"--dates {order}" for order in values]
    elif code == Reason.WHICH_YEAR:
        options = [f"--year {year}" for year in values]
    elif code == Reason.CHANGED:
        options = [f"--changed {Reply.FIX}", f"--changed {Reply.ADD}"]
    elif code == Reason.WHICH_COLUMN:
        columns = zip(found.grid.headings if found.grid else (), found.roles, strict=True)
        sure = ",".join(name_in(heading) for heading, role in columns if role is Role.PLAYER)
        option = f'--players "{sure or "Ana,Luis"}"'
        return _("Name all the players, as in: %(option)s.", option=option)
    else:
        return _edits()[code]
    return _("Add one of these: %(options)s.", options=", ".join(options))


def _edits() -> dict[str, str]:
    in_full = _("Write it in the file as 2026-01-31.")
    return {
        Reason.WHICH_TITLE: _("Write the game’s whole name there, or remove its rows."),
        Reason.WHICH_DAY: in_full,
        Reason.ODD_DATE: in_full,
        Reason.WHICH_SCORE: _("Head that column Score, and no other."),
        Reason.POINTS_OR_PLACES: _("Write a place as 1st, or one of the scores as “1 pts”."),
        Reason.RUNNING_TOTALS: _("Write each game’s own points, one of them as “62 pts”."),
        Reason.ODD_SCORE: _("Write one number in the cell, or ? if it is not known."),
        Reason.ZERO_OR_ABSENT: _("Write “0 pts” for a score, or empty the cell."),
        Reason.WHO_WON: _("Write the winner’s name as the sheet has it, or remove the mark."),
        Reason.STRAY_CELLS: _("Remove that number, or give it a name."),
        Reason.SENT_TWICE: _("Remove that row, or change its time."),
        Reason.ROWS_SPLIT: _("Leave an empty row between the games."),
    }
