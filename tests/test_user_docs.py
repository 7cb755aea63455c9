"""What the players' and hosts' pages show keeps working. All else may change."""

import csv
import io
import re
from pathlib import Path

import pytest

from assistant.cli import main
from assistant.services.group import groups
from assistant.web.app import create_app
from assistant.web.settings import Settings

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]
FLAGS = {
    "serve": "--host --port --data --public-url --trusted-proxy",
    "replay": "--json",
    "import": "--data --game --dates --year --players --changed --bring-back",
    "export": "--data --csv --language --box --game --group --output",
}
COLUMNS = {
    "en": "Date,Game,Player,Points,Place,Won,Started,Minutes,In statistics,Note,"
    "Carnuta: Day 1,Carnuta: Day 2,Carnuta: Day 3,Carnuta: Day 4,"
    "Carnuta: Night 1,Carnuta: Night 2,Carnuta: Night 3,Carnuta: Night 4,"
    "Gatitos Glotones: Diners,Gatitos Glotones: Sides,Game id,Location",
    "es": "Fecha;Juego;Persona;Puntos;Puesto;Ganó;Empezó;Minutos;En estadísticas;Nota;"
    "Carnuta: Día 1;Carnuta: Día 2;Carnuta: Día 3;Carnuta: Día 4;"
    "Carnuta: Noche 1;Carnuta: Noche 2;Carnuta: Noche 3;Carnuta: Noche 4;"
    "Gatitos Glotones: Comensales;Gatitos Glotones: Complementos;Id de la partida;Lugar",
}


@pytest.mark.parametrize("command", FLAGS)
def test_a_command_has_the_documented_flags_and_no_other(command):
    flags = {flag for each in main.commands[command].params for flag in each.opts if "-" in flag}
    assert flags == set(FLAGS[command].split())
    manual = "".join(page.read_text("utf-8") for page in PAGES)
    assert flags <= set(re.findall(r"--[a-z-]+", manual))


@pytest.mark.parametrize("language", COLUMNS)
def test_new_columns_of_the_csv_go_after_the_released_ones(language, sobremesa, data, host):
    host.finished_game({"Ana": 3, "Luis": 2})
    text = sobremesa("export", "--csv", "--language", language, "--data", data).stdout
    assert text.removeprefix("\ufeff").startswith(COLUMNS[language])
    rows = csv.reader(io.StringIO(text), delimiter=";" if language == "es" else ",")
    assert list(rows)[1][1:6] == ["Carnuta", "Ana", "3", "1", "1"]


def test_the_documented_links_open(host, library):
    table = host.finished_game({"Ana": 3, "Luis": 2})
    group = f"/g/{groups.host(library).key}"
    for path in (table, group, "/learn/carnuta", "/learn/gatitos", "/rules/gatitos?q=steal"):
        assert host.get(path).status == 200, path


def test_the_factory_takes_settings_alone_and_works_under_a_prefix(data):
    app = create_app(Settings(data))
    page = app.test_client().get("/", environ_overrides={"SCRIPT_NAME": "/games"})
    app.extensions["library"].store.close()
    assert page.status_code == 200
    assert 'href="/games/' in page.text
