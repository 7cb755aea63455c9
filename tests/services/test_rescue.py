import io
import json
import shutil
import sqlite3
from base64 import b64encode
from contextlib import closing
from pathlib import Path

import pytest

from assistant.games.problems import Malformed
from assistant.services.transfer import rescue
from tests.support.histories import as_released

POCKET = Path(__file__).parents[1] / "fixtures" / "first-pocket" / "pocket"


def rescued(folder):
    files = {"database": folder / "sobremesa.db", "log": folder / "sobremesa.db-wal"}
    parts = {key: path.read_bytes() if path.exists() else b"" for key, path in files.items()}
    encoded = {key: b64encode(content).decode() for key, content in parts.items()}
    return json.dumps({"sobremesa_rescue": 1} | encoded).encode()


def test_a_phones_files_give_the_games_of_the_backup_that_it_made():
    found = json.load(rescue.as_backup(io.BytesIO(rescued(POCKET))))
    assert (
        as_released(found)["games"]
        == json.loads((POCKET / "backup.json").read_text("utf-8"))["games"]
    )


def test_any_other_file_is_left_as_it_is():
    assert rescue.as_backup(io.BytesIO(b"Date,Ana\n")).read() == b"Date,Ana\n"


@pytest.mark.parametrize(
    "change",
    [
        "CREATE VIEW more AS SELECT 1",
        "UPDATE entries SET move = 'not JSON'",
        "UPDATE tables SET opening = '7'",
    ],
)
def test_a_database_that_we_did_not_write_is_refused(tmp_path, change):
    folder = shutil.copytree(POCKET, tmp_path / "phone")
    with closing(sqlite3.connect(folder / "sobremesa.db")) as db, db:
        db.execute(change)
    with pytest.raises(Malformed, match="damaged_rescue"):
        rescue.as_backup(io.BytesIO(rescued(folder)))


def test_one_that_was_cut_short_is_refused():
    with pytest.raises(Malformed, match="damaged_rescue"):
        rescue.as_backup(io.BytesIO(rescued(POCKET)[:-1000]))
