"""The phone's side: what to ask of the server next, and what to make of its answer.

A browser carries each errand, and may lose it or its answer. The phone moves on only once an answer
has been stored, and a parcel that comes twice changes nothing, so any step can be repeated.
Packing and storing are `Work`, between whose slices the player may do anything.
"""

import secrets
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple, TypeVar

from sqlite_utils import Database

from assistant import clock
from assistant.games.problems import Problem
from assistant.games.reasons import Reason
from assistant.services.group import groups
from assistant.services.library import Library
from assistant.services.sync import link, parcels
from assistant.services.sync.link import Link, Server
from assistant.services.sync.parcels import Receipt, Request
from assistant.services.transfer import imports, who_is_who
from assistant.services.transfer.report import Imported
from assistant.stepwise import SLICE_SECONDS, Work, finish
from assistant.store import link as standings
from assistant.store import stamps
from assistant.store.failures import StoreFailure
from assistant.store.groups import uid as uid_of
from assistant.store.link import Standing

LIGHTEST = 200
"""The weight of the parcel that is stored as the player agrees, and waits."""
FEW_GAMES = 20
EVERY_SECONDS = 2.5
LONGEST_WAIT_SECONDS = 30

_ONLY_FOR_PARCELS = ("too-big", "refused", "server-older", "full")
_REFUSALS = ("link", "erased", "busy", "failing", *_ONLY_FOR_PARCELS)
_DAY = 86_400

T = TypeVar("T")


class Trouble(Exception):
    """Its code has words in templates/pocket/sync.html."""

    def __init__(self, code: str) -> None:
        super().__init__(code)
        self.code = code


@dataclass(frozen=True)
class Errand:
    server: Server
    request: Request
    body: bytes = b""
    through: int | None = None
    """The last stamp that the body covers."""
    id: str = field(default_factory=lambda: secrets.token_hex(8))


class Answer(NamedTuple):
    status: int
    """0 if nothing answered."""
    slip: str = ""
    body: bytes = b""


@dataclass
class Offer:
    """A link that has been given, and not yet agreed to. Nothing of it is stored."""

    server: Server
    receipt: Receipt | None = None
    body: bytes = b""
    trouble: str = ""
    id: str = field(default_factory=lambda: secrets.token_hex(8))

    @property
    def is_unanswered(self) -> bool:
        return not (self.receipt or self.trouble)


class Status(NamedTuple):
    server: str
    in_step_at: int | None
    trouble: str
    was_restored: bool
    to_send: int
    """Games."""
    has_more_to_send: bool
    """Players, cards or erasures."""
    to_fetch: int
    most: int
    """The most games that there have been to send and fetch, since the two were last in step."""

    @property
    def is_held(self) -> bool:
        """Whether the server can be taken to hold what it has been sent."""
        return self.trouble not in ("link", "erased", "stopped")


class Phone:
    def __init__(self, library: Library) -> None:
        self._library = library
        self._packer = parcels.Packer(library)
        self._link = link.read(library.store.folder)
        self._errand: Errand | None = None
        self._may_send = False
        """Many games wait until all is fetched, which shows what the server has already."""
        self._failures = self._to_fetch = self._most = 0
        self.offer: Offer | None = None
        self.arrivals = 0
        """How many parcels have come."""

    @property
    def server(self) -> Server | None:
        return self._link.server if self._link else None

    def status(self) -> Status | None:
        if self._link is None:
            return None
        db, group_id = self._library.store.db, self._group_id
        standing = self._standing() or Standing("", sent=-1, trouble="stopped")
        to_send = stamps.count_after(db, group_id, standing.sent)
        return Status(
            self._link.server.name,
            standing.in_step_at,
            standing.trouble,
            standing.restored_at is not None and abs(clock.now() - standing.restored_at) < _DAY,
            to_send,
            stamps.is_head_after(db, group_id, standing.sent),
            self._to_fetch,
            max(self._most, to_send + self._to_fetch),
        )

    def consider(self, server: Server) -> None:
        self.offer = Offer(server, trouble="" if server.is_secure else "insecure")

    def agree(self, offer: Offer, who: Mapping[str, str]) -> None:
        """Take in what the offer showed. Only after this does anything leave the phone."""
        assert offer.receipt
        store, group_id = self._library.store, self._group_id
        # A newcomer must not change a name on everyone else's phone.
        who_is_who.make_way(self._library, group_id, parcels.unpack_at_once(offer.body), who)
        came: list[Imported] = []
        finish(self._take_in(offer.body, lambda _db, game: came.append(game), who))
        agreed = Link(offer.server, secrets.token_hex(8))
        with store.writing() as db:
            stamps.clear(db, group_id)
            for game in came:
                self._note_known(db, game)
            standings.save(db, Standing(self._agreement(agreed), offer.receipt.cursor))
        link.save(store.folder, agreed)
        self._begin(agreed)
        self._to_fetch = offer.receipt.left
        self._most = offer.receipt.games + stamps.count_after(store.db, group_id, 0)

    def unlink(self) -> None:
        link.remove(self._library.store.folder)
        self._begin(None)

    def next_errand(self) -> Work[Errand | None]:
        self._errand = None
        if self.offer and self.offer.is_unanswered:
            self._errand = Errand(self.offer.server, Request(weight=LIGHTEST), id=self.offer.id)
        elif self._link and (standing := self._standing()):
            self._errand = Errand(self._link.server, Request(standing.cursor))
            if self._may_send:
                packing = self._packer.pack(self._group_id, standing.sent, parcels.LARGEST)
                if (parcel := (yield from self._while(standing, packing))) is None:
                    return (yield from self.next_errand())
                self._errand = replace(self._errand, body=parcel.body, through=parcel.through)
        return self._errand

    def answered(self, errand_id: str, answer: Answer) -> Work[float]:
        """The seconds to wait before the next errand."""
        errand, self._errand = self._errand, None
        if errand is None or errand.id != errand_id:
            return 0
        if not errand.request.cursor:
            if self.offer and self.offer.id == errand_id:
                _fill_in(self.offer, answer)
            return 0
        if (standing := self._standing()) is None:
            return 0
        try:
            storing = self._store(standing, errand, _receipt_of(answer), answer.body)
            return (yield from self._while(standing, storing)) or 0
        except Trouble as trouble:
            self._may_send, self._failures = False, min(self._failures + 1, 10)
            self._save(standing, standing._replace(trouble=trouble.code))
            return float(min(EVERY_SECONDS * 2 ** (self._failures - 1), LONGEST_WAIT_SECONDS))

    def _while(self, standing: Standing, work: Work[T]) -> Work[T | None]:
        """It is dropped if the player meanwhile unlinks, links anew or erases the group."""
        try:
            while self._link and self._agreement(self._link) == standing.id:
                yield next(work)
        except StopIteration as end:
            result: T = end.value
            return result
        return None

    def _store(self, was: Standing, errand: Errand, receipt: Receipt, body: bytes) -> Work[float]:
        store, group_id = self._library.store, self._group_id
        now = was._replace(cursor=receipt.cursor, sent=errand.through or was.sent)
        if receipt.restored:
            now = now._replace(restored_at=clock.now())
            with store.writing(is_use=False) as db:
                stamps.clear(db, group_id)
        if body:
            yield from self._take_in(body, self._note_known)
        to_send = stamps.count_after(store.db, group_id, now.sent)
        is_done = not (
            receipt.left or to_send or stamps.is_head_after(store.db, group_id, now.sent)
        )
        if is_done or errand.body or now.trouble not in _ONLY_FOR_PARCELS:
            now = now._replace(trouble="")
        if is_done or errand.body:
            self._failures = 0
        if is_done:
            # To the minute, so that most errands write nothing.
            now = now._replace(in_step_at=clock.now() // 60 * 60)
        self._save(was, now)
        self._to_fetch = receipt.left
        self._may_send = not receipt.left or (to_send <= FEW_GAMES and not now.trouble)
        self._most = 0 if is_done else max(self._most, receipt.left + to_send)
        return EVERY_SECONDS if is_done else 0

    def _take_in(
        self,
        body: bytes,
        noting: Callable[[Database, Imported], None],
        who: Mapping[str, str] | None = None,
    ) -> Work[None]:
        try:
            contents = parcels.unpack_at_once(body)
            yield
            yield from imports.taking_in(
                self._library,
                self._group_id,
                contents,
                who=who,
                partial=True,
                seconds=SLICE_SECONDS,
                noting=noting,
            )
        except StoreFailure:
            raise Trouble("cannot-save") from None
        except Problem as problem:
            raise _unreadable(problem) from None
        self.arrivals += 1

    def _note_known(self, db: Database, game: Imported) -> None:
        """What has come from the server need not go back to it, unless ours holds more."""
        stamps.set_known(db, self._group_id, game.uid, is_known=not game.ahead)

    def _save(self, was: Standing, now: Standing) -> None:
        if now != was:
            with self._library.store.writing(is_use=False) as db:
                standings.save(db, now)

    def _begin(self, new: Link | None) -> None:
        self._link, self.offer, self._errand, self._may_send = new, None, None, False
        self._failures = self._to_fetch = self._most = 0

    def _standing(self) -> Standing | None:
        """None unless these are the games for which the player agreed to this link."""
        found = standings.read(self._library.store.db)
        return found if self._link and found and found.id == self._agreement(self._link) else None

    def _agreement(self, agreed: Link) -> str:
        return f"{agreed.id} {uid_of(self._library.store.db, self._group_id)}"

    @property
    def _group_id(self) -> int:
        return groups.host(self._library).id


def _fill_in(offer: Offer, answer: Answer) -> None:
    try:
        receipt = _receipt_of(answer)
        parcels.unpack_at_once(answer.body)
        offer.receipt, offer.body = receipt, answer.body
    except Trouble as trouble:
        offer.trouble = trouble.code
    except Problem as problem:
        offer.trouble = _unreadable(problem).code


def _receipt_of(answer: Answer) -> Receipt:
    if not answer.status:
        raise Trouble("offline")
    try:
        receipt = parcels.read_slip(Receipt, answer.slip)
    except Problem:
        raise Trouble("stranger") from None
    if receipt.refusal:
        raise Trouble(receipt.refusal if receipt.refusal in _REFUSALS else "failing")
    # A parcel that has been lost on the way must not pass for "nothing new".
    is_whole = answer.status == (200 if answer.body else 204)
    if not (receipt.cursor and is_whole) or len(answer.body) > parcels.MAX_PARCEL:
        raise Trouble("unreadable")
    return receipt


def _unreadable(problem: Problem) -> Trouble:
    return Trouble("phone-older" if problem.code == Reason.NEWER_FORMAT else "unreadable")
