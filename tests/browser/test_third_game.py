"""A copy of the project gets a third game by the steps in docs/developing/adding-a-game.md."""

import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.server import Server

ROOT = Path(__file__).parents[2]


@pytest.fixture
def server(tmp_path, data):
    copy, game = tmp_path / "copy", ROOT / "tests" / "third_game"
    for folder in ("assistant", "templates", "static"):
        shutil.copytree(ROOT / folder, copy / folder)
    shutil.copytree(game / "rules", copy / "assistant" / "games" / "pebbles")
    shutil.copytree(game / "templates", copy / "templates" / "games" / "pebbles")
    shutil.copytree(game / "texts", copy / "assistant" / "rulebook" / "texts" / "pebbles")
    with (copy / "assistant" / "words" / "es.po").open("ab") as catalogue:
        catalogue.write((game / "es.po").read_bytes())
    registry = copy / "assistant" / "games" / "__init__.py"
    listed = registry.read_text().replace("Gatitos())", "Gatitos(), Pebbles())")
    registry.write_text("from assistant.games.pebbles import Pebbles\n" + listed)
    with Server(data, cwd=copy) as running:
        yield running
    assert "Traceback" not in running.output


def test_a_third_game_needs_only_its_own_files_and_the_registry(new_phone):
    phone = new_phone(locale="es").join_host()
    phone.seat("pebbles", ["Ana", "Luis"])
    phone.tap("Ana", "Tomar una piedra", "Tomar una piedra")
    expect(phone.notices).to_contain_text("Una piedra por turno")
    phone.tap("Regla P1")
    expect(phone.page.locator("[data-rule=P1]")).to_contain_text("ninguna más")
    phone.tap("Volver a la partida", *["Terminar turno", "Tomar una piedra"] * 2)
    expect(phone.totals()).to_have_text(["2", "1"])
    phone.cell(1, "pebbles").tap()
    phone.fill_in([5])
    expect(phone.heading).to_have_text("Gana Luis")
    for path, text in (
        ("history", "Luis 5 · Ana 2"),
        ("stats/pebbles", "1 de 1"),
        ("box/pebbles", "Guardar estas cartas"),
    ):
        expect(phone.open("/" + path).page.locator("main")).to_contain_text(text)
