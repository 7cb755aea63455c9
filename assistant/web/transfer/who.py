"""The answers to "who is who?", which templates/transfer/who.html asks."""

from collections.abc import Mapping

FIELD = "who-"


def answers(form: Mapping[str, str]) -> dict[str, str]:
    return {name.removeprefix(FIELD): form[name] for name in form if name.startswith(FIELD)}
