"""A full disk and a locked database, as the server answers them."""

from tests.operations.support import locked, stored
from tests.support.crashes import Client
from tests.support.server import Server


def test_sqlites_own_full_disk_is_named_and_the_move_lands_once_afterwards(host, library, data):
    table = host.open_table("carnuta", just_score=True)
    db = library.store.db
    db.execute("PRAGMA max_page_count=1")
    notes = [f"{number} " + "ñ" * 490 for number in range(20)]
    for number, note in enumerate(notes):
        page = host.move(table, "annotate", note=note, envelope={"sid": f"phone.{number}"})
        if page.status != 200:
            break
    assert page.status == 503
    assert "The server’s disk is full." in page.text
    assert [move["note"] for move in stored(data, "annotate")] == notes[:number]
    db.execute("PRAGMA max_page_count=1000000")
    for _ in range(2):
        assert host.post(table, {name: page.field(name) for name in ("sid", "act")}).status == 200
    assert [move["note"] for move in stored(data, "annotate")] == notes[: number + 1]


def test_a_locked_database_can_still_be_served_and_read(host, library, data):
    table = host.open_table("carnuta", "Ana", "Marta", just_score=True)
    library.store.close()
    with locked(data), Server(data) as server:
        assert "Marta" in Client(server).request(table).text
    assert "Traceback" not in server.output
