"""With 300 MB of memory, large files are taken, and those past a limit refused clearly."""

import json
import sys
from html import unescape
from itertools import repeat

import pytest
from selectolax.lexbor import LexborHTMLParser

from assistant.formats.files import MAX_FILE_MB, MAX_VALUES
from tests.operations.support import linux_only, record, refusal, run
from tests.support.crashes import Client
from tests.support.sampling import sample
from tests.support.server import Server

pytestmark = linux_only

# Not the address space, of which the C library reserves 64 MB for any thread that it likes.
CAPPED = ("sh", "-c", 'ulimit -d 300000 && exec "$@"', "sh", sys.executable, "-m", "assistant")
TOO_MANY = "too many values"
TOO_MANY_GAMES = "more than 250000 games"
HEAD = b'{"format":1,"kind":"backup","boxes":{},"players":[],"games":['


def many(item, count=None):
    """A list of 50 MB of this item, unless there is a count."""
    count = count or 49_000_000 // (len(item) + 1)
    return b"[" + (item + b",") * (count - 1) + item + b"]"


def backup_of(game):
    return HEAD + game + b"]}"


def nested(depth):
    return b'{"a":' * depth + b"0" + b"}" * depth


def turns(count):
    moves = [{"do": "start", "seat": 0}] + [{"do": "end_turn"}] * (count - 1)
    return json.dumps(record(moves=moves)).encode()


FILES = {
    "21 deep": (lambda: nested(21), "nested more than 20 deep"),
    "a million deep": (lambda: nested(999_000), "nested more than 20 deep"),
    "50 MB of games that are zeros": (lambda: backup_of(many(b"0")[1:-1]), TOO_MANY_GAMES),
    "a game of empty lists": (lambda: backup_of(many(b"[]")), TOO_MANY),
    "a game of objects with few commas": (lambda: backup_of(many(nested(15))), TOO_MANY),
    "a game of long texts": (lambda: backup_of(many(f'"🐈{"a" * 9999}"'.encode())), TOO_MANY),
    "one text of 50 MB": (lambda: f'{{"a":"🐈{"a" * 49_000_000}"}}'.encode(), TOO_MANY),
    "5,001 moves": (lambda: turns(5001), "5000 entries"),
}


@pytest.fixture(scope="module")
def capped(tmp_path_factory):
    """One server takes every refusal, and must outlive them all."""
    with Server(tmp_path_factory.mktemp("capped") / "data", command=CAPPED) as server:
        yield server


@pytest.fixture
def client(capped):
    client = Client(capped).join_host()
    table = client.open_sheet()
    yield client
    assert client.post(table, {"c-0-day1": "2x4+6"}).status == 303
    assert 'class="total">14<' in client.request(table).text
    assert "Traceback" not in capped.output


@pytest.fixture
def file(tmp_path):
    """Too big to leave among pytest's old folders."""
    yield tmp_path / "games.json"
    (tmp_path / "games.json").unlink()


@pytest.mark.parametrize("name", sample(FILES, quick=["one text of 50 MB"]))
def test_the_commands_refuse(name, file, data):
    content, message = FILES[name]
    file.write_bytes(content())
    assert message in refusal(run("replay", file, command=CAPPED))
    assert message in refusal(run("import", file, "--data", data, command=CAPPED))


@pytest.mark.parametrize("name", sample(FILES, quick=["a million deep", "a game of long texts"]))
def test_the_server_refuses_and_goes_on(name, client):
    content, message = FILES[name]
    reply = client.upload(content())
    assert reply.status == 422
    assert "Nothing was imported." in reply.text
    assert message in unescape(reply.text)


def test_as_many_tiny_values_as_are_let_through_are_refused_too(client, file, data):
    file.write_bytes(backup_of(many(nested(15), sample(MAX_VALUES, quick=MAX_VALUES // 10) // 47)))
    result = run("import", file, "--data", data, command=CAPPED)
    assert "game 1, It must be an object" in refusal(result)
    reply = client.upload(file.read_bytes())
    assert (reply.status, "Nothing was imported." in reply.text) == (422, True)


def test_an_upload_far_over_the_limit_is_refused_unread(client):
    megabytes = MAX_FILE_MB + 1
    headers = {"Content-Type": "multipart/form-data; boundary=edge"}
    headers["Content-Length"] = str(megabytes * 1_000_000)
    reply = client.request("/data", repeat(b" " * 1_000_000, megabytes), headers)
    assert (reply.status, f"{MAX_FILE_MB} MB" in reply.text) == (413, True)


def test_a_form_may_have_63_kb_but_not_65(client):
    table = client.open_sheet()
    reply = client.post(table, {"c-0-day1": 765, "padding": "x" * 65_000})
    assert (reply.status, "A form can hold 64 kB" in reply.text) == (413, True)
    assert 'class="total">765<' not in client.request(table).text
    assert client.post(table, {"c-0-day1": 765, "padding": "x" * 63_000}).status == 303
    assert 'class="total">765<' in client.request(table).text


def test_a_record_of_5000_moves_is_taken(client, file):
    file.write_bytes(turns(5000))
    assert json.loads(run("replay", file, "--json", command=CAPPED).stdout)["turn"] == 1
    page = LexborHTMLParser(client.upload(file.read_bytes()).text)
    assert "Games added: 1." in page.css_first("[data-say], .notice").text()


def test_a_large_file_is_taken_by_a_server_whose_threads_have_all_run(client, file, data):
    """One emoji would make Python hold the whole text at four bytes a character."""
    for _ in range(8):
        client.open_sheet()
    game = json.dumps(record("Ana 🐈", "Luis"), ensure_ascii=False).encode()
    file.write_bytes(backup_of(b",".join([game.ljust(500_000)] * sample(98, quick=12))))
    assert run("import", file, "--data", data, command=CAPPED).stdout.startswith("Added")
    assert "Games added: 1." in client.upload(file.read_bytes()).text
