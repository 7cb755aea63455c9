"""How this server is reached, and the app's parts that views ask for."""

from dataclasses import dataclass
from pathlib import Path

from flask import current_app

from assistant.services.library import Library


@dataclass(frozen=True)
class Settings:
    data: Path
    host: str = "127.0.0.1"
    public_url: str | None = None

    @property
    def secure(self) -> bool:
        return (self.public_url or "").startswith("https://")


def settings() -> Settings:
    found: Settings = current_app.extensions["settings"]
    return found


def library() -> Library:
    found: Library = current_app.extensions["library"]
    return found
