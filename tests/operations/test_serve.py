"""`sobremesa serve` as a process: what it prints, what it logs, and what runs beside it."""

import json
import re
import signal
import socket
import sys

import pytest

from assistant.store.folder import DATABASE
from scripts.crashes import Client
from scripts.server import Server
from tests.operations.support import posix_only, record, refusal, run, stored, wait_for

# A server whose every move fails, with the table's and the group's keys in the error.
FAULTY = """
from flask import request, session
from assistant.cli import main
from assistant.services import play
from assistant.services.library import Library

def submit(*_):
    raise RuntimeError(f"in the app: {request.url} {session['group']}")

def version(_library, key):
    raise RuntimeError(f"outside Flask: {key}")

play.submit, Library.version = submit, version
main()
"""


def test_it_prints_the_same_link_and_code_at_each_start_and_cookies_stay_good(server):
    client, first = Client(server).join_host(), server.output
    assert f"http://127.0.0.1:{server.port}/g/{server.key}\n" in first
    assert f"Your games are kept in {server.data.resolve()}\n" in first
    server.kill()
    assert server.start().output == first
    assert client.open_sheet().startswith("/t/")
    assert server.key in client.request("/group").text


def test_a_port_in_use_gets_advice(data):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        line = refusal(run("serve", "--host", "127.0.0.1", "--port", port, "--data", data))
    assert f"Port {port} is in use" in line
    assert f"--port {port + 1}" in line


@pytest.mark.parametrize(
    ("option", "value"),
    [
        ("--public-url", "table.test"),
        ("--public-url", "https://table.test/games"),
        ("--public-url", "https://table.test:port"),
        ("--trusted-proxy", "localhost"),
        ("--trusted-proxy", "127.0.0.0/8"),
    ],
)
def test_an_option_that_could_never_work_is_refused(data, option, value):
    result = run("serve", "--host", "127.0.0.1", "--port", 0, "--data", data, option, value)
    assert result.returncode == 2
    assert f"Invalid value for '{option}'" in result.stderr
    assert not data.exists()


@posix_only
def test_a_clean_stop_leaves_everything_in_the_database_file(server):
    client = Client(server).join_host()
    client.post(client.open_sheet(), {"c-0-day1": 12})
    server.process.send_signal(signal.SIGTERM)
    assert server.process.wait(60) == 0
    assert [path.name for path in server.data.glob(f"{DATABASE}*")] == [DATABASE]
    assert len(stored(server.data, "score")) == 1


def test_no_key_reaches_the_log_even_after_a_500(data):
    with Server(data, command=(sys.executable, "-c", FAULTY)) as server:
        welcome, client = server.output, Client(server).join_host()
        table = client.open_sheet()
        assert client.request(table + "/no-such-panel").status == 404
        assert client.post(table, {"act": "do=abandon"}).status == 500
        assert client.request(table, headers={"X-Seen": "1"}).status == 500
        wait_for(lambda: "RuntimeError: outside Flask" in server.output)
    log = server.output.removeprefix(welcome)
    assert "RuntimeError: in the app" in log
    assert "Exception while serving /t/<key>" in log
    assert not re.search(f"{server.key}|{table.removeprefix('/t/')}", log)


def test_import_and_export_work_while_the_server_runs(server):
    client = Client(server).join_host()
    sheet = client.open_sheet()
    game = json.dumps(record("Iria", "Xoán"))
    imported = run("import", "-", "--data", server.data, input=game)
    assert imported.returncode == 0
    table = imported.stdout.split()[-1]
    assert "Xoán" in Client(server).request(table).text
    assert table in client.request("/").text
    assert client.post(table, {"act": "do=end_turn"}).status == 303
    assert client.post(sheet, {"c-0-day1": 12}).status == 303
    games = json.loads(run("export", "--data", server.data).stdout)["games"]
    assert [game["moves"][-1]["do"] for game in games] == ["score", "end_turn"]


def test_the_server_shows_moves_that_an_import_adds_to_a_table_it_has_open(server):
    client = Client(server).join_host()
    table = client.open_sheet()
    game = json.loads(client.request(table + "/record.json").text)
    assert "987" not in re.findall(r'class="total">(\d+)', client.request(table).text)
    game["moves"].append({"do": "score", "seat": 0, "ingredient": "day1", "points": 987})
    assert run("import", "-", "--data", server.data, input=json.dumps(game)).returncode == 0
    assert "987" in re.findall(r'class="total">(\d+)', client.request(table).text)
