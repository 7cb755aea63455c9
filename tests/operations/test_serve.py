"""`sobremesa serve` as a process: what it prints, what it logs, and what runs beside it."""

import json
import re
import signal
import socket
import sys
from contextlib import ExitStack, closing
from http.client import HTTPConnection

import click
import pytest
import segno

from assistant.cli import sockets
from assistant.store.folder import DATABASE
from tests.operations.support import linux_only, posix_only, record, refusal, run, stored, wait_for
from tests.support.crashes import Client
from tests.support.server import COMMAND, Server

# A server whose every move fails, with the table's and the group's keys in the error.
FAULTY = """
from flask import request, session
from assistant.cli import main
from assistant.services.table import play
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


def test_the_code_is_black_on_white_whatever_the_terminals_own_colours(server):
    lines = [line for line in server.output.splitlines() if "▀" in line or "█" in line]
    white_on_black = "\x1b[38;5;231m\x1b[48;5;16m"
    assert all(line.startswith(white_on_black) for line in lines)
    upper_halves_in_black = [[char in " ▄" for char in click.unstyle(line)] for line in lines]
    code = segno.make_qr(f"http://127.0.0.1:{server.port}/g/{server.key}", error="l")
    assert (
        upper_halves_in_black == [list(map(bool, row)) for row in code.matrix_iter(border=2)][::2]
    )


def test_two_colons_listen_on_both_families_at_one_port(monkeypatch):
    asked, create_server = [], socket.create_server

    def on_loopback(address, *, family):
        asked.append((family, *address[:2]))
        return create_server(("127.0.0.1", 0))

    monkeypatch.setattr(socket, "create_server", on_loopback)
    first, second = sockets.listen("::", 0)
    with first, second:
        assert [port for *_, port in asked] == [0, first.getsockname()[1]]
    assert {each[:2] for each in asked} == {(socket.AF_INET, "0.0.0.0"), (socket.AF_INET6, "::")}


def test_on_windows_the_port_is_not_offered_for_sharing(monkeypatch):
    with monkeypatch.context() as windows:
        windows.setattr("os.name", "nt")
        (listener,) = sockets.listen("127.0.0.1", 0)
    with listener:
        assert not listener.getsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR)


def limited(option):
    return ("sh", "-c", f'ulimit {option} 256 && exec "$@"', "sh", *COMMAND)


def connect_idly(stack, server, count):
    for _ in range(count):
        stack.enter_context(socket.create_connection(("127.0.0.1", server.port)))


@linux_only
def test_more_idle_connections_than_files_allowed_break_nothing(data):
    with Server(data, command=limited("-n")) as server, ExitStack() as idle:
        with closing(HTTPConnection("127.0.0.1", server.port)) as phone:
            phone.connect()
            connect_idly(idle, server, 260)
            wait_for(lambda: "reached the connection limit" in server.output)
            for _ in range(12):
                phone.request("GET", f"/g/{server.key}")
                with phone.getresponse() as reply:
                    assert (reply.status, bool(reply.read())) == (303, True)
        idle.close()
        assert Client(server).join_host().open_sheet().startswith("/t/")
    assert "Traceback" not in server.output


@linux_only
def test_a_low_limit_on_files_is_raised_where_that_is_allowed(data):
    with Server(data, command=limited("-S -n")) as server, ExitStack() as idle:
        connect_idly(idle, server, 260)
        assert Client(server).join_host().open_sheet().startswith("/t/")
        assert "connection limit" not in server.output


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
def test_an_option_that_could_never_work_is_refused(data, sobremesa, option, value):
    # With the port taken, an option that is wrongly let through leaves no server running here.
    with socket.create_server(("127.0.0.1", 0)) as taken:
        address = ("--host", "127.0.0.1", "--port", taken.getsockname()[1])
        result = sobremesa("serve", *address, "--data", data, option, value)
    assert result.exit_code == 2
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


def test_import_and_export_work_while_the_server_runs(server, sobremesa):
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
    games = json.loads(sobremesa("export", "--data", server.data).stdout)["games"]
    assert [game["moves"][-1]["do"] for game in games] == ["score", "end_turn"]


def test_the_server_shows_moves_that_an_import_adds_to_a_table_it_has_open(server, sobremesa):
    client = Client(server).join_host()
    table = client.open_sheet()
    game = json.loads(client.request(table + "/record.json").text)
    assert "987" not in re.findall(r'class="total">(\d+)', client.request(table).text)
    game["moves"].append({"do": "score", "seat": 0, "ingredient": "day1", "points": 987})
    assert sobremesa("import", game, "--data", server.data).exit_code == 0
    assert "987" in re.findall(r'class="total">(\d+)', client.request(table).text)
