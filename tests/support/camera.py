"""Chromium's fake camera, pointed at a code that another phone really shows.

Chromium reads its camera from a video file, again for every frame. So writing over that file's
one frame changes what an open scanner sees.
"""

import atexit
import io
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from PIL import Image, ImageFilter, ImageOps
from playwright.sync_api import Page

WIDTH, HEIGHT = 1280, 720
_HEADER = f"YUV4MPEG2 W{WIDTH} H{HEIGHT} F10:1 Ip A1:1 C420jpeg\nFRAME\n".encode()
_TABLE_TOP = 110


def arguments() -> list[str]:
    """For Chromium's command line. All the phones of one test process share this camera."""
    return [
        "--use-fake-device-for-media-stream",
        "--use-fake-ui-for-media-stream",
        f"--use-file-for-fake-video-capture={_video()}",
    ]


@contextmanager
def pointed_at(page: Page, *, fill: float = 0.8, tilt: float = 7) -> Iterator[None]:
    """The camera sees this page's code, scaled to `fill` its height, tilted and blurred a little.

    Stay inside until the scanning phone has moved on. Only a secure origin has a camera: a pocket,
    or a server's phone with `base_url=f"http://127.0.0.1:{server.port}"`.
    """
    drawn = Image.open(io.BytesIO(page.locator(".qr").screenshot())).convert("L")
    side = round(HEIGHT * fill)
    code = ImageOps.colorize(drawn, "#282828", "#dcdcdc").convert("L")
    code = code.resize((side, side), Image.Resampling.BICUBIC)
    code = code.rotate(tilt, Image.Resampling.BICUBIC, expand=True, fillcolor=_TABLE_TOP)
    frame = _empty_frame()
    frame.paste(code, ((WIDTH - code.width) // 2, (HEIGHT - code.height) // 2))
    _show(frame.filter(ImageFilter.GaussianBlur(1)))
    try:
        yield
    finally:
        _show(_empty_frame())


def _empty_frame() -> Image.Image:
    return Image.new("L", (WIDTH, HEIGHT), _TABLE_TOP)


def _show(frame: Image.Image) -> None:
    with _video().open("r+b") as video:
        video.seek(len(_HEADER))
        video.write(frame.tobytes())


@cache
def _video() -> Path:
    folder = tempfile.mkdtemp(prefix="camera-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    path, no_colour = Path(folder, "camera.y4m"), b"\x80" * (WIDTH * HEIGHT // 2)
    path.write_bytes(_HEADER + _empty_frame().tobytes() + no_colour)
    return path
