"""Everyone counts their own cards, and hands them to the scorekeeper."""

import secrets
from dataclasses import replace

from flask import Blueprint, Response, abort, flash, request, session, url_for
from werkzeug import Response as AnyResponse

from assistant.formats import own_cards as codes
from assistant.formats.carried import Carried
from assistant.games import handing
from assistant.games.base import Phase
from assistant.games.problems import Refusal
from assistant.games.standings import standings
from assistant.games.timeline import Entry
from assistant.services.history import games
from assistant.services.table import own_cards
from assistant.services.table.submissions import SubmissionId
from assistant.services.table.table import Table
from assistant.store import tables
from assistant.web.carrying import scan
from assistant.web.http import visitor
from assistant.web.http.forms import whole_number
from assistant.web.http.pages import render, see_other, this_phone
from assistant.web.http.protection import count_against_limit
from assistant.web.settings import library
from assistant.web.table.view import TableView
from assistant.words.environment import player_name
from assistant.words.language import _
from assistant.words.voice import Voice, explain

blueprint = Blueprint("own_cards", __name__, url_prefix="/own-cards")

INVITATION, CARDS = "count", "cards"
_COUNTS_KEPT = 4


def invitation_link(table: Table) -> str:
    return scan.link(INVITATION, codes.write_invitation(own_cards.invitation(table)))


def cards_link(count: Table) -> str:
    return scan.link(CARDS, codes.write_handed(own_cards.handed(count)))


@scan.takes(INVITATION)
def ask_who(carried: Carried, code: str) -> AnyResponse:
    invitation = codes.read_invitation(carried.body)
    return render("own_cards/who.html", invitation=invitation, code=code)


@blueprint.post("/begin")
def begin() -> AnyResponse:
    with scan.reading():
        invitation = codes.read_invitation(scan.posted(INVITATION).body)
        seat = whole_number(request.form.get("seat"))
        player = next((p for p in invitation.players if p.start.seat == seat), None) or abort(400)
        named = replace(player, name=player_name(player.name, player.start.seat))
        begun, keep = session.get("counts", []), request.form.get("keep")
        other = own_cards.under_another_name(library(), invitation, named, begun)
        if other and keep is None:
            code = request.form["code"]
            return render("own_cards/keep.html", t=TableView(other), player=named, code=code)
        if other and keep:
            key = own_cards.rename(library(), other, invitation, named)
        else:
            count_against_limit("new table")
            key = own_cards.begin(library(), invitation, named, begun)
    visitor.remember("counts", [key, *(each for each in begun if each != key)][:_COUNTS_KEPT])
    return see_other(url_for("table.screen", key=key))


@scan.takes(CARDS)
def preview(carried: Carried, code: str) -> AnyResponse:
    cards = codes.read_handed(carried.body)
    return _preview(_table_for(cards), cards, code)


def _preview(table: Table, cards: codes.Handed, code: str) -> AnyResponse:
    offer = _offer(table, cards)
    if offer.is_in:
        name = Voice(table.timeline).name(cards.column.seat)
        flash(_("%(name)s’s cards are in already. Nothing has changed.", name=name))
        return _onwards(table)
    return _ask(table, cards, offer, code)


@blueprint.post("/take")
def take() -> AnyResponse:
    with scan.reading():
        cards = codes.read_handed(scan.posted(CARDS).body)
    table, answered = _table_for(cards), set(request.form.getlist("answered"))
    fields = ("instead", "whose", "earlier", "from")
    instead, whose, earlier, twin = (_seat(table, name) for name in fields)
    if instead is not None:
        return _preview(table, _as_those_of(instead, cards), request.form["code"])
    cards, key = cards if whose is None else _as_those_of(whose, cards), table.row.key
    try:
        if earlier is not None:
            own_cards.give_the_earlier(library(), key, cards.column.seat, earlier, _submission())
            answered = set()
        if twin is not None:
            own_cards.give_the_earlier(library(), key, twin, cards.column.seat, _submission())
        table = own_cards.take(library(), key, cards, answered, _submission())
    except Refusal as refusal:
        return scan.refuse(explain(refusal, Voice(table.timeline, table.box)))
    offer = _offer(table, cards)
    return _onwards(table) if offer.is_in else _ask(table, cards, offer, request.form["code"])


def _submission() -> SubmissionId:
    return SubmissionId(f"{this_phone()}-scan.{secrets.token_hex(6)}")


def _seat(table: Table, field: str) -> int | None:
    seat = whole_number(request.form.get(field))
    return seat if field not in request.form or seat in table.state.order else abort(400)


def _as_those_of(seat: int, cards: codes.Handed) -> codes.Handed:
    return replace(cards, column=replace(cards.column, seat=seat))


def _table_for(cards: codes.Handed) -> Table:
    """The one that is being counted here. An earlier game's code must not pass for tonight's."""
    table = scan.opened_from() or _latest_table()
    if table is None:
        why = _("These are a player’s cards. Scan them on the phone that keeps the score.")
        abort(scan.refuse(why))
    if not own_cards.is_for(table, cards):
        why = _("These cards are from another game. Ask your friend to scan this game’s code.")
        abort(scan.refuse(why))
    return table


def _latest_table() -> Table | None:
    for table_id in visitor.been_at()[:1]:
        row = tables.by_id(library().store.db, table_id)
        # A cookie must not outlast a link that was replaced.
        if row and (row.group_id == visitor.group_id() or row.key == session.get("table")):
            return library().load(row)
    return next(iter(games.unfinished(library(), visitor.group_id(), 1)), None)


def _offer(table: Table, cards: codes.Handed) -> own_cards.Offer:
    try:
        return own_cards.offer(table, cards)
    except Refusal as refusal:
        abort(scan.refuse(explain(refusal, Voice(table.timeline, table.box))))


def _ask(table: Table, cards: codes.Handed, offer: own_cards.Offer, code: str) -> Response:
    t, scanned, seat = TableView(table), cards.column, cards.column.seat
    here = url_for("scan.scan", table=t.key, back=_next_screen(t))
    shared = {"t": t, "seat": seat, "code": code, "here": here, "back": _next_screen(t)}
    if offer.twin is not None and "twin" not in request.form.getlist("answered"):
        can_move = seat in own_cards.could_own_the_earlier(table, offer.twin)
        asked = {"cards": scanned, "twin": offer.twin, "can_move": can_move}
        return render("own_cards/same.html", 200, **shared, **asked)
    after, ours = table.timeline.extended(Entry(scanned)), table.game.column(table.state, seat)
    return render(
        "own_cards/take.html",
        200,
        **shared,
        after=Voice(after, table.box),
        scanned=scanned,
        only_scanned=handing.beyond(scanned, ours),
        only_here=handing.beyond(ours, scanned),
        scanned_total=standings(table.game, after.state).totals[seat],
        replaces=offer.loses_work or handing.is_counted(table.game, table.state, seat),
        is_older=handing.is_older(table.timeline, scanned),
        owners=own_cards.could_own_the_earlier(table, seat),
        offer=offer,
        doubt=offer.doubt and explain(offer.doubt, t),
    )


def _onwards(table: Table) -> AnyResponse:
    return see_other(_next_screen(TableView(table)))


def _next_screen(t: TableView) -> str:
    if t.state.phase is not Phase.SCORING:
        return t.url()
    return t.url("together" if t.game.to_count(t.state, t.columns) else "ready")
