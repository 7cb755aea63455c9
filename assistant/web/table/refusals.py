"""A move that was not stored, as a notice: its cause, and the buttons that settle it."""

from assistant.games.base import Move
from assistant.games.problems import Problem, Refusal
from assistant.games.questions import Question
from assistant.games.reasons import Reason
from assistant.games.timeline import Line
from assistant.services.table.table import Table
from assistant.web.http.pages import Answer, Notice
from assistant.web.table.move_forms import Fields, act_of
from assistant.words.language import _
from assistant.words.voice import Voice, explain_field


def refusal_notice(table: Table, problem: Problem, move: Move | None, fields: Fields) -> Notice:
    voice = Voice(table.timeline, table.box)
    then = {"then": fields["then"]} if "then" in fields else {}
    if isinstance(problem, Question):
        return _question_notice(voice, problem, then)
    text = explain_field(problem, voice)
    if not (move and isinstance(problem, Refusal) and problem.repair):
        return Notice(text, problem=problem)
    again = then | ({"ask": "1"} if "ask" in fields else {})
    if problem.code != Reason.STALE_TURN:
        return Notice(text, problem=problem, act=act_of(move, repair="1", **again))
    # It is judged anew, so that it cannot slip past a rule.
    told = voice.tell(Line(0, move, table.state.turn, table.state.round))
    return Notice(text, problem=problem, act=act_of(move, **again), told=told)


def _question_notice(voice: Voice, question: Question, then: dict[str, str]) -> Notice:
    moves = [choice.move for choice in question.choices]
    answers = [
        Answer(
            act_of(choice.move, **then),
            voice.answer(choice.move, moves),
            Voice(choice.after, voice.box).outlook(),
        )
        for choice in question.choices
    ]
    text = voice.question(moves)
    if question.overtaken:
        text = _("Another phone has entered something meanwhile.") + " " + text
    return Notice(text, "question", question, answers=answers)
