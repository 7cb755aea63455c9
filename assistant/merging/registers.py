"""One value that any copy may change, with no clock to say who was last."""

import hashlib
import json
from collections.abc import Container
from dataclasses import dataclass
from typing import Self


def digest(*parts: object, digits: int = 12) -> str:
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()[:digits]


@dataclass(frozen=True, order=True)
class Version:
    stamp: str
    """How many versions its writer had seen, then a hash of those and of the value."""
    value: str

    @property
    def is_first(self) -> bool:
        """Its writer had seen no other."""
        return self.stamp.startswith("0000")


@dataclass(frozen=True)
class Register:
    """A version replaces those that its writer had seen. Any other stays beside it."""

    versions: tuple[Version, ...] = ()
    replaced: tuple[str, ...] = ()

    @property
    def values(self) -> list[str]:
        """The first stands, and the rest are on offer."""
        return list(dict.fromkeys(each.value for each in sorted(self.versions, reverse=True)))

    @property
    def value(self) -> str:
        return self.values[0] if self.versions else ""

    @property
    def is_first(self) -> bool:
        """It can be worked out from its value alone, and need not be stored."""
        return self == Register().holding(self.value)

    @property
    def stamps(self) -> set[str]:
        return {*self.replaced, *(each.stamp for each in self.versions)}

    def written(self, value: str, beside: Container[str] = (), by: str = "") -> Self:
        """It stands. The values to keep `beside` it stay on offer.

        The same change on two copies is one change, unless it says whom it is `by`.
        """
        seen = sorted(self.stamps)
        new = Version(f"{len(seen):04}{digest(seen, value, by, digits=8)}", value)
        kept = {each.stamp: each for each in self.versions if each.value in beside}
        return type(self)((*kept.values(), new), tuple(s for s in seen if s not in kept))

    def holding(self, value: str) -> Self:
        """With a value that was stored without it. Every copy works out the same stamp."""
        return self if value in (self.values or [""]) else self.written(value)

    def joined(self, other: Self) -> Self:
        replaced = {*self.replaced, *other.replaced}
        both = {*self.versions, *other.versions}
        kept = {each for each in both if each.stamp not in replaced} or both
        return type(self)(tuple(sorted(kept)), tuple(sorted(replaced)))


UNWRITTEN = Register()
