"""A stretch of network between a browser and a loopback server, to be weighed and cut."""

import socket
import threading
from contextlib import suppress
from socketserver import BaseRequestHandler, ThreadingTCPServer
from typing import Self


class Relay(ThreadingTCPServer):
    daemon_threads = True

    def __init__(self, to_port: int) -> None:
        super().__init__(("127.0.0.1", 0), _Connection)
        self.to_port = to_port
        self.port = self.server_address[1]
        self.carried = 0
        self.posted = threading.Event()
        self.open: list[socket.socket] = []

    def __enter__(self) -> Self:
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self.shutdown()
        self.cut()
        self.server_close()

    def await_a_post(self) -> None:
        self.posted.clear()
        if not self.posted.wait(120):
            raise RuntimeError("The phone has stopped asking")

    def cut(self) -> None:
        while self.open:
            with suppress(OSError):
                self.open.pop().shutdown(socket.SHUT_RDWR)

    def pump(self, source: socket.socket, sink: socket.socket) -> None:
        with suppress(OSError):
            while block := source.recv(65536):
                self.carried += len(block)
                sink.sendall(block)
                if block.startswith(b"POST "):
                    self.posted.set()
        with suppress(OSError):
            sink.shutdown(socket.SHUT_RDWR)


class _Connection(BaseRequestHandler):
    server: Relay

    def handle(self) -> None:
        relay = self.server
        with suppress(OSError), socket.create_connection(("127.0.0.1", relay.to_port)) as far:
            for end in (self.request, far):
                end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                relay.open.append(end)
            threading.Thread(target=relay.pump, args=(far, self.request), daemon=True).start()
            relay.pump(self.request, far)
