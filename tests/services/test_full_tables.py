import pytest

from assistant.formats import record
from assistant.games import timeline
from assistant.games.base import Phase
from assistant.games.carnuta.moves import Score
from assistant.games.moves import Abandon, Annotate, BackToPlay, EndTurn, Finish, Start, ToScoring
from assistant.games.problems import Refusal
from assistant.games.reasons import Reason
from assistant.games.timeline import Strike, Undo
from assistant.services.table import play, sheet
from assistant.services.table.submissions import SubmissionId

MAX_ENTRIES, MAX_WITH_SHEET, MAX_WITH_NAMES = 50, 60, 100


@pytest.fixture(autouse=True)
def _small_tables(monkeypatch):
    """A hundredth of the real limits, which `test_round_trips.py` fills."""
    for module in (timeline, record):
        monkeypatch.setattr(module, "MAX_ENTRIES", MAX_ENTRIES)
    monkeypatch.setattr(timeline, "MAX_WITH_SHEET", MAX_WITH_SHEET)
    for module in (timeline, record):
        monkeypatch.setattr(module, "MAX_WITH_NAMES", MAX_WITH_NAMES)


def filled(club, *first, game="carnuta", length=MAX_ENTRIES):
    key = club.open(game=game, just_score=False)
    club.play(key, *first, *[Annotate("")] * (length - len(first)))
    return key


@pytest.mark.parametrize(("game", "row"), [("carnuta", "day1"), ("gatitos", "diners")])
@pytest.mark.parametrize(
    "first", [(), (Start(0),), (Start(0), Abandon()), (ToScoring(),), (ToScoring(), Finish())]
)
def test_a_full_table_is_scored_finished_renamed_and_taken_elsewhere(
    club, elsewhere, game, row, first
):
    key = filled(club, *first, game=game)
    if ToScoring() not in first:
        play.submit(club.library, key, ToScoring(), play.Submission())
    # The second undoes the first, which was the same number half typed.
    for sent, edit in enumerate([("1", ("",)), ("12", ("", "1"))]):
        sheet.write_cells(
            club.library, key, [sheet.CellEdit(1, row, *edit)], SubmissionId(f"phone.{sent}")
        )
    if Finish() not in first:
        play.submit(club.library, key, Finish(), play.Submission(repair=True))
    club.rename("Luis", "Lucho")
    (game,) = elsewhere.take_in(club.export()).games
    table = elsewhere.library.table(game.key)
    assert (table.state.phase, table.state.names) == (Phase.FINISHED, ("Ana", "Lucho"))
    assert table.game.cell(table.state, 1, row).points == 12


@pytest.mark.parametrize("move", [EndTurn(), Strike(1), Undo(MAX_ENTRIES)])
def test_a_full_table_takes_no_more_play(club, move):
    key = club.open(just_score=False)
    club.play(key, Start(0), *[EndTurn()] * (MAX_ENTRIES - 1))
    with pytest.raises(Refusal) as raised:
        club.play(key, move)
    assert raised.value.code == Reason.TABLE_FULL


def test_a_table_whose_spare_room_is_spent_too_can_still_be_finished(club, elsewhere):
    key = filled(club, Start(0), Abandon(), length=MAX_WITH_SHEET)
    club.rename("Ana", "Anita")
    play.submit(club.library, key, ToScoring(), play.Submission())
    for move in (Score(0, "day1", 1), BackToPlay(), Abandon(on=False)):
        with pytest.raises(Refusal):
            club.play(key, move)
    assert club.play(key, Finish()).state.names == ("Anita", "Luis")
    elsewhere.take_in(club.export())
    assert elsewhere.shown() == club.shown()


def test_a_table_with_no_room_even_for_a_name_blocks_no_rename(club, elsewhere):
    club.open()
    (game,) = club.games()
    respell = {"do": "respell", "seat": 0, "name": "Ana"}
    game["moves"] += [respell] * (MAX_WITH_NAMES - 1)
    club.take_in(game)
    other = club.open()
    club.rename("Ana", "Anita")
    assert club.library.table(other).state.names == ("Anita", "Luis")
    assert len(elsewhere.take_in(club.export()).games) == 2
