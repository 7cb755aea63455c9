"""A real `sobremesa serve` on loopback, for the tests, the benchmark and the screenshots."""

import os
import re
import subprocess
import sys
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Self

# Browsers trust 127.0.0.1 as they do HTTPS. Under this name it is as insecure as a real LAN.
LAN_NAME = "table.test"

COMMAND = (sys.executable, "-m", "assistant")


class Server:
    def __init__(
        self, data: Path, *arguments: str, command: Sequence[str] = COMMAND, **popen: Any
    ) -> None:
        self.data = data
        self.port = 0
        self.key = ""
        self.log = data.with_name(data.name + ".log")
        self._command = [*command, "serve", "--host", "127.0.0.1", "--data", str(data), *arguments]
        self._popen: dict[str, Any] = {"env": os.environ | {"LC_ALL": "C.UTF-8"}} | popen

    @property
    def url(self) -> str:
        """For a browser from `tests.support.browser.launch`."""
        return f"http://{LAN_NAME}:{self.port}"

    @property
    def output(self) -> str:
        return self.log.read_text(encoding="utf-8", errors="replace")

    def start(self) -> Self:
        """On a free port the first time, and on the same one after that."""
        with self.log.open("wb") as log:
            command = [*self._command, "--port", str(self.port)]
            self.process = subprocess.Popen(command, stdout=log, stderr=log, **self._popen)
        deadline = time.monotonic() + 120
        while "Ctrl+C" not in self.output:
            if self.process.poll() is not None or time.monotonic() > deadline:
                self.kill()
                raise RuntimeError(f"The server did not start:\n{self.output}")
            time.sleep(0.02)
        link = re.search(r"(?::(\d+))?/g/(\w+)", self.output)
        assert link, self.output
        self.port, self.key = self.port or int(link[1]), link[2]
        return self

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()

    def __enter__(self) -> Self:
        return self.start()

    def __exit__(self, *_: object) -> None:
        self.kill()
