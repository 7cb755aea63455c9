"""All that a program, a phone or a game may rely on, by kind: a name, and its parameters or None.

Run as a module, it prints the surface of the `assistant` that it imports: see docs/testing.md.
"""

import csv
import io
import json
import re
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from assistant import codec
from assistant.cli import main
from assistant.formats.spreadsheet import SEPARATORS
from assistant.games import GAMES
from assistant.resources import TEMPLATES
from assistant.web.app import create_app
from assistant.web.settings import Settings
from tests.released import game_templates, python_names
from tests.visitor import Visitor
from tests.web.routes import PANELS


def commands():
    for name, command in {"sobremesa": main, **main.commands}.items():
        yield f"{name} requires {[each.name for each in command.params if each.required]}"
        for each in command.params:
            for option in each.opts:
                yield f"{name} {option}" + " VALUE" * (not getattr(each, "is_flag", True))
                yield from (f"{name} {option} {one}" for one in getattr(each.type, "choices", ()))


def routes(app):
    for rule in app.url_map.iter_rules():
        for method in rule.methods - {"HEAD", "OPTIONS"}:
            yield f"{method} {re.sub('<.*?>', '<>', rule.rule)}"
    for game in GAMES:
        for folder in (game, "table"):
            panels = TEMPLATES.glob(f"{folder}/panels/*.html")
            yield from (f"{game} panel {path.stem}" for path in panels)


def form_fields(host):
    """The fields of each move, and those that the screens' forms send."""

    def named(path):
        return host.get(path).attributes(":is(input, select, textarea, button)", "name")

    for game in GAMES.values():
        for kind in (*codec.entry_kinds(game).values(), *game.box.edits):
            yield f"{game.id} move {kind.do}"
            yield from (f"{game.id} move {kind.do}: {slot.key}" for slot in codec.slots_of(kind))
        table = host.open_table(game.id)
        for do, fields in (("start", {"seat": 0}), ("to_scoring", {}), ("finish", {"repair": 1})):
            for path in (table, *(f"{table}/{panel}/0" for panel in PANELS)):
                yield from (f"{game.id} table: {name}" for name in named(path))
            assert host.move(table, do, **fields).status == 200, f"{game.id} failed at {do}"
        for path in (f"/new/{game.id}", f"/box/{game.id}", f"/rules/{game.id}"):
            yield from (f"{path}: {name}" for name in named(path))
    for path in ("/group", "/data", "/history", "/players/1"):
        yield from (f"{path}: {name}" for name in named(path))


def csv_columns(host):
    """With its place, since a spreadsheet's formulas go by that."""
    for language, separator in SEPARATORS.items():
        text = host.get(f"/data/results.csv?for={language}").html.removeprefix("\ufeff")
        header = next(csv.reader(io.StringIO(text), delimiter=separator))
        yield from (f"{language} {place:02}: {name}" for place, name in enumerate(header, 1))


def surface(data, names):
    """`names` are the Python names to look for, which may have moved behind an import."""
    app = create_app(Settings(data))
    with closing(app.extensions["library"].store):
        host = Visitor(app).join_host()
        return {
            "commands": dict.fromkeys(commands()),
            "routes": dict.fromkeys(routes(app)),
            "form fields": dict.fromkeys(form_fields(host)),
            "csv columns": dict.fromkeys(csv_columns(host)),
            "python": python_names.described(names),
            "templates": game_templates.offered(host),
        }


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        found = surface(Path(folder), python_names.public_names())
    print(json.dumps(found, indent=1, sort_keys=True, ensure_ascii=False))
