"""The site, put together.

index.html      the shell, which is the only page
sw.js           the service worker
static/HASH/    the app's static files, for a first visit
build.json      every file that the app needs offline, and the parts that it comes in
parts/          those, and the screens that a first visit shows while it downloads
"""

import gzip
import json
import shutil
import tempfile
from contextlib import suppress
from dataclasses import asdict
from importlib.metadata import Distribution
from pathlib import Path

from click import ClickException

from assistant.words.language import LANGUAGES
from scripts.pocket_build import libraries, notices, parts, pyodide
from scripts.pocket_build.libraries import PROJECT
from scripts.pocket_build.parts import fingerprint

Files = dict[str, bytes]

_OURS = ("build.json", "index.html", "sw.js", "manifest.json", "licences.txt", "static", "parts")
_BUILD_SLOT = b'"BUILD"'


def build(site: Path) -> int:
    """Returns the bytes that a first visit downloads. A build that fails changes nothing."""
    _check_is_ours(site)
    shipped = libraries.needed()
    compiled = _compiled_runtime(shipped)
    app_pack, public = _compiled_app(compiled)

    interpreter = _interpreter()
    stdlib = _hashed("stdlib.zip", (compiled / "stdlib.zip").read_bytes())
    packs = _hashed("libraries.pack", _pack(compiled, "libraries")) | _hashed("app.pack", app_pack)
    runtime = {
        "pyodide": next(iter(interpreter)).rpartition("/")[0] + "/",
        "stdlib": next(iter(stdlib)),
        "packs": list(packs),
    }
    shell = public.pop("index.html")
    early = {code: gzip.compress(public.pop(f"early/{code}"), mtime=0) for code in LANGUAGES}
    early_paths = {code: f"parts/{fingerprint(packed)}.bin" for code, packed in early.items()}
    public["licences.txt"] = notices.text(shipped).encode()
    offline = public | interpreter | stdlib | packs
    build_id = fingerprint(shell, *offline.values())
    facts = {"id": build_id, "runtime": runtime, "early": early_paths}
    shell = shell.replace(_BUILD_SLOT, json.dumps(facts).encode())
    shell_path = f"builds/{build_id}.html"
    offline[shell_path] = shell
    public |= {"index.html": shell, "sw.js": (PROJECT / "static/pocket/sw.js").read_bytes()}
    public |= {early_paths[code]: packed for code, packed in early.items()}

    _clear(site)
    for path, content in public.items():
        (site / path).parent.mkdir(parents=True, exist_ok=True)
        (site / path).write_bytes(content)
    files = [parts.write(site, path, content) for path, content in offline.items()]
    listing = {"id": build_id, "shell": shell_path, "files": [asdict(file) for file in files]}
    (site / "build.json").write_text(json.dumps(listing), "utf-8")
    return sum(part.size for file in files for part in file.parts)


def _check_is_ours(site: Path) -> None:
    in_the_way = [name for name in _OURS if (site / name).exists()]
    if in_the_way and not ((site / "parts").is_dir() and (site / "sw.js").exists()):
        raise ClickException(
            f"{site} holds {in_the_way[0]}, which is not from an earlier build. "
            "Choose another folder."
        )


def _clear(site: Path) -> None:
    """Of an earlier build alone: a host's own files, such as CNAME, stay."""
    for name in ("static", "parts"):
        shutil.rmtree(site / name, ignore_errors=True)


def _interpreter() -> Files:
    package = pyodide.package()
    lock = json.loads((package / "pyodide-lock.json").read_text("utf-8"))
    files = {
        "pyodide.js": (package / "pyodide.mjs").read_bytes(),
        "pyodide.asm.js": (package / "pyodide.asm.mjs").read_bytes(),
        "pyodide.asm.wasm": (package / "pyodide.asm.wasm").read_bytes(),
        # With no packages listed, Pyodide has nothing that it could fetch.
        "pyodide-lock.json": json.dumps(lock | {"packages": {}}).encode(),
    }
    folder = fingerprint(*files.values())
    return {f"runtime/{folder}/{name}": content for name, content in files.items()}


def _compiled_runtime(shipped: list[Distribution]) -> Path:
    """The libraries and the standard library. They take long and seldom change, so are kept."""
    versions = [f"{library.name} {library.version}".encode() for library in shipped]
    recipe = [(pyodide.HERE / name).read_bytes() for name in ("inside.py", "libraries.py")]
    kept = pyodide.CACHE / fingerprint(*versions, *recipe, str(sorted(libraries.LOCALES)).encode())
    if not kept.exists():
        with tempfile.TemporaryDirectory(dir=pyodide.CACHE.parent) as scratch:
            fresh = Path(scratch) / "runtime"
            libraries.copy(shipped, fresh / "libraries")
            pyodide.run("compile_runtime", libraries=fresh / "libraries", out=fresh)
            # Another build may have been first.
            with suppress(OSError):
                fresh.rename(kept)
    return kept


def _compiled_app(runtime: Path) -> tuple[bytes, Files]:
    """The app's pack, and the files that the app has drawn for the site."""
    with tempfile.TemporaryDirectory() as scratch:
        app, out = Path(scratch) / "app", Path(scratch) / "out"
        for folder in ("assistant", "templates", "static"):
            litter = shutil.ignore_patterns("__pycache__", ".*", "cli")
            shutil.copytree(PROJECT / folder, app / folder, ignore=litter)
        out.mkdir()
        # On the trimmed runtime, so that an import which it lacks fails here and not on a phone.
        stdlib, compiled = runtime / "stdlib.zip", runtime / "libraries"
        pyodide.run("compile_app", stdlib, app=app, libraries=compiled, out=out)
        return _pack(app.parent, "app"), _read(out)


def _read(folder: Path) -> Files:
    paths = sorted(path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def _pack(parent: Path, folder: str) -> bytes:
    """A line of JSON with each file's path and size, then their contents: quick to unpack."""
    files = _read(parent / folder)
    index = [[f"/{folder}/{path}", len(content)] for path, content in files.items()]
    return b"".join([json.dumps(index).encode(), b"\n", *files.values()])


def _hashed(name: str, content: bytes) -> Files:
    return {f"runtime/{fingerprint(content)}/{name}": content}
