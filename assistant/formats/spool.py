"""A list that is kept on disk, so that a long one takes no memory."""

import os
import pickle
import weakref
from array import array
from collections.abc import Iterable, Sequence
from tempfile import SpooledTemporaryFile
from typing import Any, TypeVar

T = TypeVar("T")

_IN_MEMORY = 100_000


class Spool(Sequence[T]):
    """Its temporary file has no name, and goes when the spool does."""

    def __init__(self, items: Iterable[T]) -> None:
        self._file = SpooledTemporaryFile(_IN_MEMORY)  # noqa: SIM115
        weakref.finalize(self, self._file.close)
        self._starts = array("q")
        for item in items:
            self._starts.append(self._file.seek(0, os.SEEK_END))
            pickle.dump(item, self._file)

    def __len__(self) -> int:
        return len(self._starts)

    def __getitem__(self, index: int | slice) -> Any:
        if isinstance(index, slice):
            return [self[each] for each in range(len(self))[index]]
        self._file.seek(self._starts[index])
        return pickle.load(self._file)
