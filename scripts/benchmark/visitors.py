"""What one request from a visitor costs a server whose memory is capped. Linux only."""

import io
import json
import re
import subprocess
import sys
import time
import zipfile
import zlib
from base64 import b64encode
from collections.abc import Callable, Iterator
from pathlib import Path

from openpyxl import Workbook

from assistant.formats.files import MAX_FILE
from assistant.formats.kinds import MAX_PAST
from assistant.formats.past import cells, plays, workbook
from tests.support import histories, play_files
from tests.support.crashes import Client, Reply
from tests.support.server import COMMAND, Server

CAP_MB = 700
"""Of address space, much of which the threads reserve and never use."""
_CAPPED = ("sh", "-c", f'ulimit -v {CAP_MB * 1000} && exec "$@"', "sh", *COMMAND)
_BYTES_A_GAME = 11_200
_HEAD = b'{"format":1,"kind":"backup","boxes":{},"players":[],"games":['
_PEAK_OF = """import os, subprocess, sys
child = subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL)
_, status, usage = os.wait4(child.pid, 0)
print(usage.ru_maxrss)
sys.exit(bool(status))"""

Send = Callable[[Client], Reply]


def run(folder: Path) -> Iterator[str]:
    for number, (name, send, expected) in enumerate(_requests()):
        with Server(folder / str(number), command=_CAPPED) as server:
            client = Client(server).visit()
            before, start = _peak(server), time.perf_counter()
            reply = send(client)
            seconds, cost = time.perf_counter() - start, _peak(server) - before
        if expected not in reply.text:
            raise RuntimeError(f"{name}: {reply.status}, without “{expected}”")
        yield f"{name}: {reply.status} in {seconds:.1f} s, {cost:.0f} MB (goal 150)"


def run_command(folder: Path) -> Iterator[str]:
    for megabytes in (6, 24):
        (file := folder / "backup.json").write_bytes(_backup(megabytes * 1_000_000))
        command = [*COMMAND, "import", str(file), "--data", str(folder / str(megabytes))]
        # From a small parent, since a child's peak starts at the size of what it was forked from.
        peak = int(subprocess.check_output([sys.executable, "-c", _PEAK_OF, *command]))
        yield f"Importing {file.stat().st_size / 1e6:.0f} MB by command: {peak / 1000:.0f} MB"


def _requests() -> Iterator[tuple[str, Send, str]]:
    """Each with words that its reply must have."""

    def upload(content: bytes | str) -> Send:
        body = content.encode() if isinstance(content, str) else content
        return lambda client: client.upload(body)

    yield "Taken, a backup of 50 MB", upload(_backup(MAX_FILE)), "Games added"
    most = play_files.made_up(plays.MAX_PLAYS + 1)
    yield "Taken, 20,000 rows", upload(play_files.by_game(most[2:])), "19999 games will be added"
    wide = "".join(f"{play.day}," + "57,ab," * 249 + "\n" for play in most[:1990])
    yield "Taken, a million cells", upload("Date," + "Ana,Bar," * 249 + "\n" + wide), "Your sheet"
    yield "Taken, a workbook of styles", upload(_styles(workbook.MAX_ELEMENTS - 999)), "Your sheet"
    emoji = f"<plays><play><comments>🐈{'a' * (MAX_PAST - 99)}</comments></play></plays>"
    yield "Taken, XML with one long text", upload(emoji), "Skipped"
    notes = f"2026-01-31,50,40,🐈{'a' * 2000}\n" * 4900
    yield "Taken, 10 MB of notes", upload("Date,Ana,Luis,Note\n" + notes), "Your sheet"
    yield "Refused, 20,002 rows", upload(play_files.by_game(most)), "more than 20000 rows"
    yield (
        "Refused, 20,001 plays",
        upload(play_files.bgstats(most).replace(" ", "")),
        "than 20000 games",
    )
    lines = "".join(f"{play.day} Carnuta: Ana 50, Luis 40\n" for play in most)
    yield "Refused, 20,001 lines", upload(lines), "more than 20000 rows"
    yield "Refused, one text of 49 MB", upload(f'{{"a":"🐈{"a" * 49_000_000}"}}'), "too many values"
    game = json.dumps(histories.backup(1)["games"][0], separators=(",", ":")).encode()
    crowd = _HEAD + b",".join([game] * 25_001) + b"]}"
    yield "Refused, 25,001 games", upload(crowd[:MAX_FILE]), "No room for more games"
    yield (
        "Refused, a workbook that unpacks to 100 MB",
        upload(_styles(20_000_000)),
        "A workbook may",
    )
    late = _backup(MAX_FILE).removesuffix(b"]}\n") + b"," + b"[" * 30
    yield "Refused, 50 MB that end too deep", upload(late), "nested more than"
    held = b64encode(zlib.compress(b"Date,A,B\n" + b"1," * 4_900_000)).decode()
    yield (
        "Refused, a preview that unpacks to 5 million cells",
        lambda client: client.post("/data", {"held": held}),
        f"{cells.MAX_CELLS} cells",
    )


def _backup(size: int) -> bytes:
    return "".join(histories.long_backup(size // _BYTES_A_GAME)).encode()


def _styles(count: int) -> bytes:
    """A workbook of one game, with that many of what costs the library most."""
    book, plain, padded = Workbook(), io.BytesIO(), io.BytesIO()
    for row in (["Date", "Ana", "Luis"], ["2026-01-31", 50, 40]):
        book.worksheets[0].append(row)
    book.save(plain)
    with zipfile.ZipFile(plain) as old, zipfile.ZipFile(padded, "w", zipfile.ZIP_DEFLATED) as new:
        for name in old.namelist():
            new.writestr(
                name, old.read(name).replace(b"</cellXfs>", b"<xf/>" * count + b"</cellXfs>")
            )
    return padded.getvalue()


def _peak(server: Server) -> float:
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    return int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) / 1000
