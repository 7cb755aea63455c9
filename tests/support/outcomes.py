"""Stored outcomes written directly, for games of any date with any part unknown."""

import json
import secrets

from assistant import clock
from assistant.formats.record import write_opening
from assistant.games import GAMES
from assistant.services.group import groups
from assistant.store import results, tables
from assistant.store.results import Outcome, SeatResult


def store_game(library, *seats, game="carnuta", at=None, zone="Europe/Madrid", location=""):
    """In the host's group. A seat is a name, a total and a place, and perhaps its rows."""
    rules, group_id = GAMES[game], groups.host(library).id
    names = tuple(name for name, *_ in seats)
    opening = json.dumps(write_opening(rules.new(names, rules.options())))
    stored = tuple(SeatResult(name, index == 0, *rest) for index, (name, *rest) in enumerate(seats))
    with library.store.writing() as db:
        row = tables.add(db, group_id, secrets.token_hex(), game, opening, zone, at or clock.now())
        outcome = Outcome("finished", False, None, "", stored, (), location, None)
        results.save(db, group_id, row.id, outcome)
    return f"/t/{row.key}"


def store_order(library, *names, **details):
    """They finish in this order, 10 points apart."""
    seats = [(name, 50 - 10 * index, index + 1) for index, name in enumerate(names)]
    return store_game(library, *seats, **details)
