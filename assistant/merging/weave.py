"""The one log that a game's steps give, and the versions that did not fit into it.

It depends on the steps alone, so copies that hold the same steps show the same game.
"""

from collections import defaultdict, deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial, reduce

from assistant.games.base import PLAY, SCORE, Move, Topic
from assistant.games.game import AnyGame
from assistant.games.moves import Finish, SheetMove
from assistant.games.timeline import MAX_ENTRIES, Afterwards, Amend, Correction, Entry, Insert, Undo
from assistant.merging.registers import digest
from assistant.merging.steps import Choice, Step, Steps, heads, numbered

Log = tuple[Step, ...]


@dataclass(frozen=True)
class Other:
    """Another version: the log of a copy, and those of its steps that had to stay out."""

    log: Log
    aside: frozenset[str]
    settled: bool = False
    """The players have seen it, and chosen against it."""

    @property
    def id(self) -> str:
        return digest(sorted(self.aside))


@dataclass(frozen=True)
class Weave:
    log: Log = ()
    others: tuple[Other, ...] = ()
    choices: frozenset[str] = frozenset()

    @property
    def ids(self) -> list[str]:
        return [each.id for each in self.log]

    @property
    def entries(self) -> list[Entry]:
        numbers = {each.id: number for number, each in enumerate(self.log, 1)}
        return [Entry(numbered(_move(s), numbers.get(s.target or "")), s.at) for s in self.log]


def weave(game: AnyGame, steps: Steps) -> Weave:
    at_forks: dict[str, Weave] = {}

    def up_to(key: str) -> Weave:
        run = []
        while key not in at_forks:
            run.append(steps[key])
            key = steps[key].after[0]
        return replace(at_forks[key], log=(*at_forks[key].log, *reversed(run)))

    def together(keys: Iterable[str]) -> Weave:
        # The sort is stable, so the ids break a tie.
        ranked = sorted(map(up_to, sorted(keys)), key=_rank, reverse=True)
        return reduce(partial(_combined, game), ranked) if ranked else Weave()

    for key, each in steps.items():
        if isinstance(each.did, Choice):
            chosen = after_choice(game, together(each.after), each.did)
            at_forks[key] = replace(chosen, choices=chosen.choices | {key})
        elif len(each.after) != 1:
            before = together(each.after)
            at_forks[key] = replace(before, log=(*before.log, each))
    return together(heads(steps))


def cost(steps: Steps) -> int:
    """About how many steps a weave of them looks at."""
    forks = sum(max(0, len(s.after) - 1) + isinstance(s.did, Choice) for s in steps.values())
    return (forks + len(heads(steps))) ** 2 + (forks + len(heads(steps))) * len(steps)


def after_choice(game: AnyGame, now: Weave, choice: Choice) -> Weave:
    """Whichever is not chosen is settled, and can still be gone back to."""
    chosen = next((other for other in now.others if other.id == choice.version), None)
    if chosen is None:
        return now
    log, aside = _appended(game, chosen.log, now.log) if choice.use else (now.log, chosen.aside)
    passed_over = Other(now.log if choice.use else chosen.log, aside, settled=True)
    rest = (other for other in now.others if other is not chosen)
    return Weave(log, _pruned(log, [*rest, passed_over]), now.choices)


def _rank(each: Weave) -> tuple[int, bool, int]:
    """What players chose outranks what they have not seen. Then the fuller game does."""
    return len(each.choices), _is_finished(each.log), len(each.log)


def _is_finished(log: Log) -> bool:
    undone = {each.target for each in log if isinstance(each.did, Undo)}
    return any(isinstance(each.did, Finish) and each.id not in undone for each in log)


def _combined(game: AnyGame, first: Weave, second: Weave) -> Weave:
    log, aside = _appended(game, first.log, second.log)
    others = [*first.others, *second.others]
    if second.choices - first.choices:
        # Two copies chose differently, so the question is open again.
        others = [other for other in others if other.aside != aside]
    others.append(Other(second.log, aside))
    return Weave(log, _pruned(log, others), first.choices | second.choices)


def _pruned(log: Log, others: Sequence[Other]) -> tuple[Other, ...]:
    """Without those that are in the log by now, or that another goes on from."""
    standing = {each.id for each in log}
    once = {other.aside: other for other in sorted(others, key=lambda other: other.settled)}
    return tuple(
        other
        for aside, other in once.items()
        if not aside <= standing and not any(aside < wider for wider in once)
    )


def _appended(game: AnyGame, ours: Log, theirs: Log) -> tuple[Log, frozenset[str]]:
    """Our log, then those of their steps that touch something else. And the ids of the rest."""
    our_ids, their_ids = ({each.id for each in log} for log in (ours, theirs))
    known = {each.id: each for each in (*theirs, *ours)}
    only_ours = [each for each in ours if each.id not in their_ids]
    only_theirs = [each for each in theirs if each.id not in our_ids]
    our_topics, their_topics = (_topics(game, each, known) for each in (only_ours, only_theirs))
    rivals: defaultdict[Topic, deque[int]] = defaultdict(deque)
    for index, each in enumerate(only_ours):
        for topic in our_topics[each.id]:
            rivals[topic].append(index)
    # The sheet may have closed here, and a later correction judges these moves again.
    late = PLAY in rivals

    log, aside, lost = list(ours), set[str](), set[Topic]()
    # A step of theirs that we have made too is ours, also for what corrects it.
    twins: dict[str | None, str] = {}
    for made in only_theirs:
        each = made._replace(target=twins.get(made.target, made.target))
        topics = their_topics[each.id]
        first = min((rivals[topic][0] for topic in topics if rivals[topic]), default=None)
        rests_on_lost = bool(topics & lost) or (PLAY in lost and any(t[0] == SCORE for t in topics))
        if not rests_on_lost and first is not None and _is_same(only_ours[first], each):
            twins[each.id] = only_ours[first].id
            for topic in our_topics[only_ours[first].id]:
                rivals[topic].remove(first)
        elif rests_on_lost or first is not None or each.target in aside or len(log) >= MAX_ENTRIES:
            aside.add(each.id)
            lost |= topics
        elif late and isinstance(each.did, SheetMove):
            log.append(each._replace(did=Afterwards(each.did)))
        else:
            log.append(each)
    return tuple(log), frozenset(aside)


def _topics(game: AnyGame, steps: Sequence[Step], known: Steps) -> dict[str, set[Topic]]:
    """What each touches. A step that these same steps undo touches nothing."""
    ids = {each.id for each in steps}
    undoings = [each for each in steps if isinstance(each.did, Undo) and each.target in ids]
    void = {key for each in undoings for key in (each.id, each.target)}
    return {s.id: set() if s.id in void else _touched(game, s, known) for s in steps}


def _touched(game: AnyGame, step: Step, known: Steps) -> set[Topic]:
    move, target = _move(step), known.get(step.target or "")
    if isinstance(move, Undo):
        if target is None or isinstance(target.did, Undo):
            return set()
        return _touched(game, target, known)
    said = [move, *([_move(target)] if target and not isinstance(move, Insert) else [])]
    topics: set[Topic] = set()
    for inner in filter(None, map(_inner, said)):
        for topic in inner.touches:
            whole = topic[0] == SCORE and len(topic) == 2
            topics |= {(*topic, row) for row in game.rows} if whole else {topic}
    # Correcting a player's card is no continuation of play.
    return topics if _inner(move) is move else topics - {PLAY} or topics


def _is_same(first: Step, second: Step) -> bool:
    moves = [s.did.move if isinstance(s.did, Afterwards) else s.did for s in (first, second)]
    return moves[0] == moves[1] and first.target == second.target


def _move(step: Step) -> Move:
    assert isinstance(step.did, Move)
    return step.did


def _inner(move: Move) -> Move | None:
    """What a correction says happened."""
    if isinstance(move, Amend | Insert | Afterwards):
        return move.move
    return None if isinstance(move, Correction) else move
