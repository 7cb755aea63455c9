"""What the tests of real processes share."""

import json
import os
import socket
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from assistant.store.folder import DATABASE
from tests.support.server import COMMAND

ROOT = Path(__file__).parents[2]
ENGLISH = os.environ | {"LC_ALL": "C.UTF-8"}

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's resource limits")
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions and a shell")


def record(*players, moves=({"do": "start", "seat": 0},)):
    names = list(players or ("Ana", "Luis"))
    return {"format": 1, "game": "carnuta", "players": names, "moves": list(moves)}


def run(*arguments, command=COMMAND, **options):
    """`sobremesa`, as a process of its own."""
    options = {"env": ENGLISH, "timeout": 300} | options
    words = [*command, *map(str, arguments)]
    return subprocess.run(words, capture_output=True, encoding="utf-8", **options)


def refusal(result):
    """The one line of a command that failed, and printed nothing else."""
    assert (result.returncode, result.stdout) == (1, ""), result.stderr
    (line,) = result.stderr.splitlines()
    assert line.startswith("sobremesa: ")
    return line


def query(database, sql):
    with closing(sqlite3.connect(database)) as db, db:
        return db.execute(sql).fetchall()


def stored(data, do):
    """Every stored move of this kind, in order."""
    rows = query(data / DATABASE, "SELECT move FROM entries ORDER BY table_id, number")
    return [move for (text,) in rows if (move := json.loads(text))["do"] == do]


@contextmanager
def locked(data):
    """As by another program in the middle of a write."""
    with closing(sqlite3.connect(data / DATABASE, timeout=30)) as db:
        db.execute("BEGIN IMMEDIATE")
        yield


def free_ports(count):
    sockets = [socket.create_server(("127.0.0.1", 0)) for _ in range(count)]
    ports = [each.getsockname()[1] for each in sockets]
    for each in sockets:
        each.close()
    return ports


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.02)
