"""Cutting files into the small, checked parts that static/pocket/download.js fetches."""

import base64
import gzip
import hashlib
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

# An interrupted download loses at most the few parts that were on their way.
PART_SIZE = 256 * 1024

_TYPES = {
    ".css": "text/css",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript",
    ".json": "application/json",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".txt": "text/plain; charset=utf-8",
    ".wasm": "application/wasm",
}


@dataclass(frozen=True)
class Part:
    path: str
    size: int
    integrity: str


@dataclass(frozen=True)
class File:
    path: str
    type: str
    integrity: str
    parts: list[Part]


def fingerprint(*contents: bytes) -> str:
    return hashlib.sha256(b"".join(contents)).hexdigest()[:16]


def write(site: Path, path: str, content: bytes) -> File:
    """Compressed here, and named .bin, so that nothing depends on what a host does with types."""
    packed = gzip.compress(content, 9, mtime=0)
    (site / "parts").mkdir(exist_ok=True)
    parts = []
    for start in range(0, len(packed), PART_SIZE):
        piece = packed[start : start + PART_SIZE]
        parts.append(Part(f"parts/{fingerprint(piece)}.bin", len(piece), _integrity(piece)))
        (site / parts[-1].path).write_bytes(piece)
    kind = _TYPES.get(PurePosixPath(path).suffix, "application/octet-stream")
    return File(path, kind, _integrity(content), parts)


def _integrity(content: bytes) -> str:
    return f"sha256-{base64.b64encode(hashlib.sha256(content).digest()).decode()}"
