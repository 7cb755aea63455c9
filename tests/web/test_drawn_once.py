"""What is drawn once and kept still follows the reader and the table."""

from tests.support.visitor import Visitor


def test_a_turn_in_pictures_is_in_each_readers_language(app, host):
    table = host.playing("carnuta", level="ending")
    seen = [Visitor(app, code).get(table).texts(".aid h2") for code in ("en", "es", "en")]
    assert seen[0] == seen[2] == ["Your turn: any 2 actions"] != seen[1]


def test_the_keys_for_a_diner_follow_the_box(host):
    table, keys = host.playing("gatitos"), ".for-diner .points-keys > button"
    assert "12" not in host.get(table).texts(keys)
    host.move(table, "note_value", row="diners", points=12)
    assert "12" in host.get(table).texts(keys)
