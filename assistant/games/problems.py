"""What can be wrong with input, as codes and parameters that an outer layer puts into words."""

from assistant.games.base import Move


class Problem(Exception):
    """`code` is a `Reason`, or one of a game's own."""

    rule: str | None = None

    def __init__(self, code: str, **params: object) -> None:
        super().__init__(code, params)
        self.code = code
        self.params = params


class Malformed(Problem):
    """Input that cannot be read as what it should be."""

    field = ""

    def at(self, field: str) -> "Malformed":
        """Say where it was found. Outer places are added in front of inner ones."""
        joint = "" if not self.field or self.field.startswith("[") else "."
        self.field = field + joint + self.field
        return self


class Refusal(Problem):
    """A well-formed move that cannot be made now.

    `repair` holds the moves that most likely do what the players meant.
    """

    def __init__(
        self,
        code: str,
        rule: str | None = None,
        *,
        repair: tuple[Move, ...] = (),
        **params: object,
    ) -> None:
        super().__init__(code, **params)
        self.rule = rule
        self.repair = repair
