"""What a released version stored opens whole. The fixtures hold every move of their format."""

import json
import shutil
from contextlib import closing
from pathlib import Path

import pytest

from assistant.web.app import create_app
from assistant.web.settings import Settings
from tests.visitor import Visitor

FIRST = Path(__file__).parent / "fixtures" / "format-1"


@pytest.mark.parametrize("source", ["database", "backup"])
def test_the_first_format_opens_whole(source, data, sobremesa):
    if source == "database":
        data.mkdir()
        shutil.copy(FIRST / "sobremesa.db", data)
    else:
        assert sobremesa("import", FIRST / "backup.json", "--data", data).exit_code == 0
    exported = json.loads(sobremesa("export", "--data", data).stdout)
    assert exported == json.loads((FIRST / "backup.json").read_bytes())

    app = create_app(Settings(data))
    with closing(app.extensions["library"].store):
        host = Visitor(app).join_host()
        pages = [host.get(table) for table in host.get("/history").tables]
        assert [(page.heading, page.scores) for page in pages] == [
            ("Luis’s turn", ["0", "0"]),
            ("Ana and Luis win", ["1", "1"]),
            # Ana: a stolen 5 and a side of 3. Luis: a 4, and the side of the diner that was stolen.
            ("Ana wins", ["8", "6", "4", "4"]),
            # Ana: 2 for each of a double, a salt and a token, and a flat 3.
            ("Íñigo wins", ["14", "11", "-3"]),
        ]
        assert "Íñigo 1 of 1" in host.get("/stats/carnuta").text
        assert "Ana robs Luis" in host.get("/stats/gatitos").text
        assert "Seta, 2 for each Huevo de dragón" in host.get("/box/carnuta").text
