import argparse
import os
import platform
import sqlite3
import tempfile
from pathlib import Path

from scripts.benchmark import (
    first_screen,
    hall,
    keys,
    long_work,
    past,
    pocket,
    saving,
    screens,
    sizes,
    sync,
    visitors,
)

PARTS = {
    "screens": screens.run,
    "first": first_screen.run,
    "keys": keys.run,
    "saving": saving.run,
    "sizes": sizes.run,
    "hall": hall.run,
    "long": long_work.run,
    "past": past.run,
    "visitors": visitors.run,
    "command": visitors.run_command,
    "pocket": pocket.run,
    "sync": sync.run,
}

parser = argparse.ArgumentParser(prog="python -m scripts.benchmark")
parser.add_argument(
    "parts", nargs="*", metavar="PART", help=f"of {', '.join(PARTS)}; all by default"
)
parser.add_argument("--disk", help="a folder on the disk to measure; the temporary one by default")
arguments = parser.parse_args()
if unknown := set(arguments.parts) - set(PARTS):
    parser.error(f"no such part: {', '.join(unknown)}")

print(
    f"{os.cpu_count()} cores, Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}"
)
for part in arguments.parts or PARTS:
    with tempfile.TemporaryDirectory(dir=arguments.disk) as folder:
        for line in PARTS[part](Path(folder)):
            print(line, flush=True)
