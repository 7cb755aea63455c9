"""What an import of past plays has to say besides its games, as plain text."""

from collections.abc import Iterator
from datetime import date

from babel.dates import format_date

from assistant.formats.past.plays import Origin, PastPlays
from assistant.games import GAMES
from assistant.games.problems import Problem
from assistant.games.reasons import Reason
from assistant.services.transfer.past_plays import Plan
from assistant.words.language import _, locale
from assistant.words.voice import explain_file

_TITLES_LISTED = 12


def long_day(day: date) -> str:
    return format_date(day, "long", locale=locale())


def place(origin: Origin) -> str:
    number = origin.number
    where = (
        _("Row %(number)s", number=number)
        if origin.unit == "row"
        else _("Play %(number)s", number=number)
    )
    return f"{where} ({origin.date})" if origin.date else where


def skipped_lines(plan: Plan) -> list[str]:
    return [f"{place(each.origin)}: {explain_file(each.cause)}" for each in plan.skipped]


def remark_lines(found: PastPlays, plan: Plan) -> list[str]:
    """On the file, and on the plays that are added."""
    return [
        *map(explain_file, found.remarks),
        *(
            f"{place(each.play.origin)}: {explain_file(remark)}"
            for each in plan.new
            for remark in each.play.remarks
        ),
    ]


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


def question_line(question: Problem) -> str:
    """For the command line, with the options that answer it."""
    if question.code == Reason.WHICH_GAME:
        options = [f"--game {game}" for game in GAMES]
    else:
        options = ["--dates dmy", "--dates mdy"]
    return (
        explain_file(question)
        + " "
        + _("Add one of these: %(options)s.", options=", ".join(options))
    )
