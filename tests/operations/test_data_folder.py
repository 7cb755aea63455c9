"""Databases that are refused, dated copies, restoring, and who can read the folder."""

import errno
import os
import random
import re
import shutil
import subprocess
import time

import pytest
from sqlite_utils import Database, Migrations

from assistant.services.group import groups
from assistant.services.library import Library
from assistant.store import database, folder
from assistant.store.copies import KEPT
from assistant.store.folder import DATABASE
from assistant.store.migrations import migrations
from tests.operations.support import ROOT, posix_only, query, record, refusal, run, stored, wait_for
from tests.support.crashes import Client
from tests.support.sampling import sample
from tests.support.server import Server

FROM_THE_FUTURE = f"""INSERT INTO {migrations.migrations_table} (migration_set, name, applied_at)
    VALUES ('sobremesa', 'from_the_future', '2099-01-01')"""


@pytest.fixture
def used(data, sobremesa):
    """A closed database with one game in it."""
    assert sobremesa("import", record(), "--data", data).exit_code == 0
    return data / DATABASE


def copies(data, reason):
    return sorted(data.glob(f"backups/{reason}-*"))


def newer(path):
    query(path, FROM_THE_FUTURE)


def overwritten_page(path):
    ((page,),) = query(path, "SELECT rootpage FROM sqlite_master WHERE name = 'entries'")
    with path.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(random.Random(1).randbytes(4096))


def cut_short(path):
    os.truncate(path, path.stat().st_size // 2)


def emptied(path):
    os.truncate(path, 0)


def not_sqlite(path):
    path.write_text("Ana 54, Luis 61\n" * 100)


def foreign(path):
    shutil.rmtree(path.parent / "backups")
    path.unlink()
    query(path, "CREATE TABLE recipes (name)")


def foreign_with_migrations(path):
    foreign(path)
    query(path, f"CREATE TABLE {migrations.migrations_table} (name, applied_at)")


FAULTS = [newer, overwritten_page, cut_short, emptied, not_sqlite, foreign, foreign_with_migrations]


@pytest.mark.parametrize("spoil", sample(FAULTS, quick=FAULTS[:2]))
def test_a_database_that_is_not_ours_to_use_is_refused_untouched(data, used, spoil, sobremesa):
    spoil(used)
    before = {path: path.read_bytes() for path in data.rglob("*.db")}
    line = refusal(run("serve", "--host", "127.0.0.1", "--port", 0, "--data", data))
    for command in (["import", record("A", "B")], ["export"]):
        result = sobremesa(*command, "--data", data)
        assert (result.exit_code, result.stdout, result.stderr) == (1, "", line + "\n")
    assert str(used) in line
    assert ("newer Sobremesa" if spoil is newer else "damaged, or is not Sobremesa’s") in line
    assert {path: path.read_bytes() for path in data.rglob("*.db")} == before


def test_a_newer_database_keeps_its_unfinished_log_untouched(data):
    with Server(data):
        query(data / DATABASE, FROM_THE_FUTURE)
    files = [data / DATABASE, data / f"{DATABASE}-wal"]
    before = [path.read_bytes() for path in files]
    assert "newer Sobremesa" in refusal(run("export", "--data", data))
    assert [path.read_bytes() for path in files] == before


@pytest.fixture
def next_version(monkeypatch):
    """Today's migrations, for a test to add its own to."""
    extended = Migrations(migrations.name)
    for migration in migrations.pending(Database(memory=True)):
        extended(name=migration.name)(migration.fn)
    monkeypatch.setattr(folder, "migrations", extended)
    return extended


def has_table(path, name):
    return bool(query(path, f"SELECT 1 FROM sqlite_master WHERE name = '{name}'"))


def test_a_dated_copy_is_made_before_a_migration_and_only_then(data, used, next_version):
    folder.prepare(data)
    assert copies(data, "before-upgrade") == []
    next_version(name="extra")(lambda db: db.execute("CREATE TABLE extra (id)"))
    folder.prepare(data)
    folder.prepare(data)
    (copy,) = copies(data, "before-upgrade")
    assert re.fullmatch(r"before-upgrade-\d{4}-\d\d-\d\d-\d{6}\.db", copy.name)
    assert has_table(used, "extra")
    assert not has_table(copy, "extra")
    assert query(copy, "SELECT * FROM entries") == query(used, "SELECT * FROM entries") != []


def test_no_migration_runs_without_its_copy(data, used, next_version, sobremesa):
    next_version(name="extra")(lambda db: db.execute("CREATE TABLE extra (id)"))
    shutil.rmtree(data / "backups")
    (data / "backups").write_text("A file is in the way.")
    result = sobremesa("export", "--data", data)
    assert (result.exit_code, "cannot write" in result.stderr) == (1, True)
    assert not has_table(used, "extra")


@pytest.fixture
def calendar(monkeypatch):
    """Sets the day of January 2031 that the store sees."""
    strftime = time.strftime

    def turn_to(day):
        today = (2031, 1, day, 20, 0, 0, 0, day, -1)
        monkeypatch.setattr(time, "strftime", lambda form, when=today: strftime(form, when))

    return turn_to


def write(library):
    groups.create(library)
    # It waits for the copy, and the store opens again when it is next used.
    library.store.close()


def test_each_day_of_use_has_one_copy_and_the_last_few_are_kept(data, calendar):
    library, days = Library(data), range(1, 2 * KEPT + 6, 2)
    for day in days:
        calendar(day)
        write(library)
        write(library)
    kept = copies(data, "daily")
    assert [copy.name for copy in kept] == [f"daily-2031-01-{day:02}.db" for day in days[-KEPT:]]
    assert query(kept[-1], "PRAGMA integrity_check") == [("ok",)]
    # It is made just after the day's first write.
    assert query(kept[-1], "SELECT count(*) FROM groups") == [(2 * len(days) - 1,)]


def test_a_daily_copy_that_fails_costs_no_move_and_is_tried_again_later(
    data, calendar, monkeypatch, caplog
):
    def no_room(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    calendar(1)
    library = Library(data)
    with monkeypatch.context() as full:
        full.setattr(database, "make_copy", no_room)
        write(library)
        write(library)
    assert caplog.text.count("The daily copy of the database failed") == 1
    assert query(data / DATABASE, "SELECT count(*) FROM groups") == [(2,)]
    later = time.monotonic() + database.RETRY_COPY_SECONDS
    monkeypatch.setattr(time, "monotonic", lambda: later)
    write(library)
    assert [copy.name for copy in copies(data, "daily")] == ["daily-2031-01-01.db"]


@posix_only
@pytest.mark.parametrize("damaged", [False, True])
def test_the_documented_steps_restore_a_copy_after_a_crash(data, used, damaged):
    shutil.rmtree(data / "backups")
    write(Library(data))
    (copy,) = copies(data, "daily")
    with Server(data) as server:
        key, later = server.key, Client(server).join_host().open_sheet()
    # The kill has left the later game in the log, which must not be played over the copy.
    assert (data / f"{DATABASE}-wal").stat().st_size > 0
    if damaged:
        not_sqlite(used)
    manual = (ROOT / "docs/hosting.md").read_text(encoding="utf-8")
    steps = re.search(r"## Restoring.*?```sh\n(.*?)```", manual, re.DOTALL)[1]
    subprocess.run(
        ["sh", "-ec", re.sub(r"daily-[\d-]+\.db", copy.name, steps)], cwd=data, check=True
    )
    ((earlier,),) = query(copy, "SELECT key FROM tables")
    with Server(data) as server:
        client = Client(server).join_host()
        assert server.key == key
        assert client.request(later).status == 404
        assert client.post(f"/t/{earlier}", {"act": "do=end_turn"}).status == 303
    assert len(stored(data, "end_turn")) == 1
    assert query(used, "PRAGMA integrity_check") == [("ok",)]
    assert any(data.glob(f"*/{DATABASE}-wal")), "The steps keep what they replace."


def readable_by_others(data):
    return [path.name for path in [data, *data.rglob("*")] if path.stat().st_mode & 0o077]


@posix_only
def test_only_its_owner_can_read_the_data_folder(data):
    with Server(data, umask=0):
        wait_for(lambda: any(data.glob("backups/*.db")))
    assert {"secret.key", DATABASE, f"{DATABASE}-wal"} <= {path.name for path in data.iterdir()}
    assert readable_by_others(data) == []


@posix_only
def test_files_copied_in_with_loose_permissions_are_made_private(data):
    with Server(data):
        pass
    for path in [data / "secret.key", *data.glob(f"{DATABASE}*")]:
        path.chmod(0o644)
    with Server(data):
        pass
    assert readable_by_others(data) == []


def test_a_folder_that_cannot_be_made_is_one_line(tmp_path):
    (tmp_path / "file").touch()
    result = run("serve", "--host", "127.0.0.1", "--port", 0, "--data", tmp_path / "file/data")
    assert "cannot write to its data folder" in refusal(result)
