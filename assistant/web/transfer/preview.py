"""The screen before an import of past plays: the sheet as it was understood, and its doubts."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import islice

from flask import Response, url_for

from assistant.formats.past.cells import Fate, Row
from assistant.formats.past.doubts import Doubt
from assistant.formats.past.headings import Role
from assistant.formats.past.plays import PastPlays
from assistant.formats.past.roles import role_key
from assistant.games.values import folded
from assistant.services.transfer import names
from assistant.services.transfer.names import Match
from assistant.services.transfer.past_plays import Plan
from assistant.web.http import visitor
from assistant.web.http.pages import render
from assistant.web.settings import library
from assistant.web.transfer.forms import ANSWER, ImportForm
from assistant.words import past_plays as said
from assistant.words.sheets import verdict_words
from assistant.words.voice import explain_file

LISTED = 50
NAMES_OFFERED = 60
_ROWS_DRAWN = 8
_ASKED_AT_ONCE = 6


def page(
    form: ImportForm,
    found: PastPlays,
    plan: Plan | None,
    matches: Sequence[Match],
    called: Mapping[str, str],
) -> Response:
    """There is no `plan` until the file itself leaves no doubt."""
    offered, waiting = matches[:NAMES_OFFERED] if plan else [], found.doubts.open
    return render(
        "transfer/preview.html",
        here=url_for(".take_in"),
        form=form,
        found=found,
        plan=plan,
        prefix=ANSWER,
        doubts=_shown_doubts(found),
        waiting=len(waiting),
        unasked=max(len(waiting) - _ASKED_AT_ONCE, 0),
        rows=_drawn_rows(found.grid.rows) if found.grid else [],
        roles=list(Role),
        role_key=role_key,
        verdicts=Counter(each.verdict for each in plan.plays) if plan else {},
        verdict_words=verdict_words(),
        listed=LISTED,
        said=said,
        explain=explain_file,
        matches=[(each, called.get(folded(each.name), each.name)) for each in offered],
        other_names=len(matches) - len(offered),
        players=names.player_names(library(), visitor.group_id())[: 10 * NAMES_OFFERED],
        skipped=list(islice(said.skipped_lines(plan), LISTED)) if plan else [],
        remarks=list(islice(said.remark_lines(found, plan), LISTED)) if plan else [],
    )


def _shown_doubts(found: PastPlays) -> list[Doubt]:
    """An answered one stays, so that its answer can be changed."""
    asked = {doubt.key for doubt in found.doubts.open[:_ASKED_AT_ONCE]}
    return [each for each in found.doubts.raised.values() if each.answer or each.key in asked]


def _drawn_rows(rows: list[Row]) -> list[Row]:
    """The first ones, and then those that are not read as games."""
    first = next((row for row in rows if row.fate is Fate.HEADINGS), None)
    rows = [row for row in rows if row is not first]
    later = (row for row in rows[_ROWS_DRAWN:] if row.fate not in (Fate.READ, Fate.IN_DOUBT))
    return [*rows[:_ROWS_DRAWN], *islice(later, _ROWS_DRAWN)]
