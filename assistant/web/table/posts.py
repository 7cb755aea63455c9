"""A form posted to a table: its cells, then its move, then the screen that follows."""

from flask import request
from werkzeug import Response as AnyResponse

from assistant import codec
from assistant.games.base import Phase
from assistant.games.moves import Respell
from assistant.games.problems import Malformed, Problem, Refusal
from assistant.games.reasons import Reason
from assistant.services.group import boxes
from assistant.services.table import play, sheet, taking_back
from assistant.services.table.sheet import CellEdit
from assistant.services.table.submissions import Submission, SubmissionId
from assistant.services.table.table import Table
from assistant.web.http import visitor
from assistant.web.http.pages import Notice, from_htmx, notify, see_other
from assistant.web.settings import library
from assistant.web.table.forms import EnvelopeForm, cell_name, read_cells
from assistant.web.table.move_forms import Fields, fields_of, keep_refused, read_move
from assistant.web.table.panels import GAME_GUARDS
from assistant.web.table.place import Place
from assistant.web.table.refusals import refusal_notice
from assistant.web.table.screens import existing, show, show_cell
from assistant.words.environment import joined
from assistant.words.voice import Voice, explain


def submit(table: Table, place: Place) -> AnyResponse:
    response = _answer(table, place)
    # Nothing but this header lets a phone forget an entry.
    response.headers["X-Entry"] = "refused" if response.status_code == 422 else "taken"
    return response


def _answer(before: Table, place: Place) -> AnyResponse:
    key, fields, envelope = before.row.key, fields_of(request.form), EnvelopeForm()
    submission = envelope.submission(fields, visitor.seat_at(before))
    table, edits = before, read_cells(fields, before)
    try:
        if edits:
            table = _write_cells(table, edits, submission)
        if "do" in fields:
            table = _make_move(table, fields, submission)
        elif envelope.withdraw.data:
            table = _withdraw(table, envelope.withdraw.data, submission)
        elif len(edits) == 1 and _changed_one_cell(before, table, edits[0]):
            return show_cell(table, place, edits[0])
    except (Malformed, Refusal):
        keep_refused(request.form)
        return show(library().table(key), place, 422)
    then = Place.parse(fields["then"]) if "then" in fields else place
    # For htmx the reply is the next screen itself, which saves a round trip.
    return show(table, then) if from_htmx() else see_other(existing(table, then).url(key))


def _write_cells(table: Table, edits: list[CellEdit], submission: Submission) -> Table:
    """The good cells are saved even if others are refused."""
    problems: dict[CellEdit, Problem]
    try:
        sid = submission.id.for_cells()
        table, problems = sheet.write_cells(
            library(), table.row.key, edits, sid, drop_totals=submission.drop_totals
        )
    except Refusal as refusal:
        problems = dict.fromkeys(edits, refusal)
    voice = Voice(table.timeline, table.box)
    for edit, problem in problems.items():
        where = joined([voice.name(edit.seat), voice.row(edit.row)], ", ")
        text, cell = where + ": " + explain(problem, voice), cell_name(edit.seat, edit.row)
        notify(Notice(text, problem=problem, cell=cell, typed=edit.typed))
    if problems:
        raise next(iter(problems.values()))
    return table


def _changed_one_cell(before: Table, after: Table, edit: CellEdit) -> bool:
    """Whether the phone's sheet was up to date, and this cell is all that has happened to it."""
    new = after.timeline.entries[len(before.timeline.entries) :]
    return (
        request.headers.get("X-Seen") == before.version
        and all(SubmissionId(request.form.get("sid", "")).shares_sender(entry) for entry in new)
        and (before.row.box_version, before.row.news) == (after.row.box_version, after.row.news)
        and not before.state.abandoned
        and before.state.phase is Phase.SCORING
        # Cards under a cell are told of below the grid, and another game's sheet may show anything.
        and after.game.cell(after.state, edit.seat, edit.row).derived is None
        and after.game.id in GAME_GUARDS
    )


def _make_move(table: Table, fields: Fields, submission: Submission) -> Table:
    game, key, move = table.game, table.row.key, None
    edits = {kind.do: kind for kind in game.box.edits}
    try:
        if fields["do"] in edits and visitor.is_member(table):
            boxes.edit(library(), table.row.group_id, game, read_move(fields, edits, {}))
            return library().table(key)
        if fields["do"] in edits.keys() - game.moves.keys():
            raise Refusal(Reason.MEMBERS_ONLY)
        move = read_move(fields, codec.entry_kinds(game), game.moves, lambda: play.draw_seat(table))
        # A correction may hold another move.
        if isinstance(getattr(move, "move", move), Respell) and not visitor.is_member(table):
            raise Refusal(Reason.MEMBERS_ONLY)
        table = play.submit(library(), key, move, submission)
        is_past = table.row.learnt and table.state.phase is Phase.FINISHED
        return boxes.catch_up(library(), key) if is_past and visitor.is_member(table) else table
    except (Malformed, Refusal) as problem:
        notify(refusal_notice(library().table(key), problem, move, fields))
        raise


def _withdraw(table: Table, sid: str, submission: Submission) -> Table:
    try:
        return taking_back.withdraw(library(), table.row.key, sid, submission.id)
    except Refusal as refusal:
        notify(Notice(explain(refusal, Voice(table.timeline, table.box))))
        raise
