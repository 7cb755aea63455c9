"""A phone that release 1.0.0 served, on the format-1 database, goes on as it was.

It had joined the host's group, switched to Spanish, and taken Luis's seat at the unfinished table.
"""

import json
import shutil
import time
from pathlib import Path

import pytest

from tests.support.visitor import Visitor

FIXTURES = Path(__file__).parent / "fixtures"
PHONE = json.loads((FIXTURES / "release-1.0.0" / "phone.json").read_bytes())
YEAR = 365 * 24 * 3600


@pytest.fixture
def data(data):
    data.mkdir()
    shutil.copy(FIXTURES / "format-1" / "sobremesa.db", data)
    (data / "secret.key").write_text(PHONE["secret_key"])
    return data


@pytest.fixture(params=[0, -20, 20], ids=["that day", "20 years before", "20 years after"])
def old_phone(request, app, monkeypatch):
    monkeypatch.setattr(time, "time", lambda: PHONE["signed_at"] + request.param * YEAR)
    visitor = Visitor(app, "en")
    visitor.client.set_cookie("sobremesa", PHONE["cookie"])
    visitor.token = PHONE["csrf_token"]
    return visitor


def test_it_keeps_its_group_its_language_and_its_seat(old_phone):
    history = old_phone.get("/history")
    assert (history.heading, len(history.tables)) == ("Historial", 4)
    table = old_phone.get(PHONE["table"])
    assert (table.heading, table.texts(".yours")) == ("Turno de Luis", ["¡Te toca!"])


def test_a_move_that_waited_on_it_lands_once_with_its_token(old_phone):
    for _ in range(2):
        page = old_phone.post(PHONE["table"], PHONE["waiting"])
        assert (page.status, page.heading, page.notices) == (200, "Turno de Ana", [])
    moves = old_phone.get(PHONE["table"] + "/record.json").response.json["moves"]
    assert [move["do"] for move in moves].count("end_turn") == 1
