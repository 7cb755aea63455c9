"""A move that was not stored, as a notice: its cause, and the buttons that settle it."""

from assistant.games.base import Move, Phase
from assistant.games.problems import Problem, Refusal
from assistant.games.reasons import Reason
from assistant.services.table.table import Table
from assistant.web.http.pages import Notice
from assistant.web.table.move_forms import Fields, act_of
from assistant.words.voice import Voice, explain_field


def refusal_notice(table: Table, problem: Problem, move: Move | None, fields: Fields) -> Notice:
    text = explain_field(problem, Voice(table.timeline, table.box))
    again = {name: fields[name] for name in ("then", "fix", "ask", "by", "drop") if name in fields}
    if move and problem.code == Reason.DROPS_TOTAL:
        answered = {name: fields[name] for name in ("repair", "whose") if name in fields}
        return Notice(text, problem=problem, act=act_of(move, **again | answered | {"drop": "1"}))
    if move and problem.code == Reason.WHOSE_TAP:
        is_moot = problem.params["ended"] and table.state.phase is not Phase.PLAYING
        return Notice(text, "whose", problem, act="" if is_moot else act_of(move, **again))
    if not (move and isinstance(problem, Refusal) and problem.repair):
        return Notice(text, problem=problem)
    # One that was only late is judged anew, so that it cannot slip past a rule.
    repair = {} if problem.code in (Reason.STALE_TURN, Reason.MERGED) else {"repair": "1"}
    return Notice(text, problem=problem, act=act_of(move, **repair, **again))
