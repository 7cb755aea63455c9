"""The yardstick: Flask and waitress, set up as ours are, doing one equally durable insert."""

import logging
import sqlite3
import threading
from pathlib import Path
from typing import Any

import click
from flask import Flask, request
from waitress.server import create_server

from assistant.cli.serve import WAITRESS


@click.command()
@click.argument("_command")
@click.option("--host")
@click.option("--port", type=int)
@click.option("--data", type=Path)
def serve(_command: str, host: str, port: int, data: Path) -> None:
    app, local, path = Flask(__name__), threading.local(), data.with_suffix(".db")
    sqlite3.connect(path).executescript("PRAGMA journal_mode=WAL; CREATE TABLE moves (move TEXT)")

    @app.post("/t/<_key>")
    def insert(_key: str) -> str:
        if not hasattr(local, "db"):
            local.db = sqlite3.connect(path, isolation_level=None)
            local.db.executescript("PRAGMA synchronous=FULL; PRAGMA fullfsync=ON")
        local.db.execute("INSERT INTO moves VALUES (?)", [request.form["act"]])
        return "saved"

    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    server: Any = create_server(app, host=host, port=port, **WAITRESS)
    # As much of `sobremesa serve`'s greeting as `Server` waits for.
    print(f":{server.effective_port}/g/none Ctrl+C", flush=True)
    server.run()


if __name__ == "__main__":
    serve()
