"""The form of an import, and of its preview.

The preview holds the file itself, compressed, and sends it again with each answer. So nothing waits
on the server, and a preview outlasts a restart.
"""

import zlib
from base64 import b64decode, b64encode
from collections.abc import Iterable, Mapping
from functools import cached_property
from io import SEEK_END, BytesIO
from typing import IO

from flask import request
from flask_wtf.file import FileField
from wtforms import BooleanField, Field, HiddenField, TextAreaField
from wtforms.validators import ValidationError

from assistant.codec import shown
from assistant.formats.kinds import MAX_PAST
from assistant.formats.past.doubts import Answers
from assistant.games.problems import Malformed
from assistant.games.reasons import Reason
from assistant.games.values import NAME, folded
from assistant.services.transfer.names import Match
from assistant.web.http.forms import Form, TextsField
from assistant.words.language import _

# Below what Flask lets one field hold.
_PIECE = 400_000
ANSWER = "answer-"
"""The fields that answer doubts are named by this and the doubt's key."""


class ImportForm(Form):
    file = FileField()
    pasted = TextAreaField()
    job = HiddenField()
    zone = HiddenField()

    held = TextsField(default=list)
    held_name = HiddenField()
    name = TextsField(default=list)
    player = TextsField(default=list)
    """For each `name` of the file, the player that it stands for. Empty for nobody."""
    confirm = BooleanField()
    bring_back = BooleanField()

    def validate_file(self, field: Field) -> None:
        if not (field.data or self.held.data or (self.pasted.data or "").strip()):
            raise ValidationError(_("Choose a file first."))

    @cached_property
    def source(self) -> IO[bytes]:
        if self.file.data:
            stream: IO[bytes] = self.file.data.stream
            return stream
        if not self.held.data:
            return BytesIO((self.pasted.data or "").encode("utf-8-sig"))
        try:
            unpacker = zlib.decompressobj()
            content = unpacker.decompress(b64decode("".join(self.held.data)), MAX_PAST + 1)
        except (ValueError, zlib.error):
            raise Malformed(Reason.PREVIEW_DAMAGED) from None
        if not unpacker.eof:
            raise Malformed(Reason.PREVIEW_DAMAGED)
        return BytesIO(content)

    @property
    def source_name(self) -> str:
        return shown(self.file.data.filename if self.file.data else self.held_name.data or "")

    @property
    def pieces(self) -> list[str]:
        """What the preview sends back as `held`. Nothing, for a backup that is too long."""
        if self.source.seek(0, SEEK_END) > MAX_PAST:
            return []
        self.source.seek(0)
        packed = b64encode(zlib.compress(self.source.read())).decode()
        return [packed[start : start + _PIECE] for start in range(0, len(packed), _PIECE)]

    def answers(self, known: Iterable[str]) -> Answers:
        said = {
            field.removeprefix(ANSWER): [text.strip()[:80] for text in texts if text.strip()]
            for field, texts in request.form.lists()
            if field.startswith(ANSWER)
        }
        return Answers(said, known=frozenset(known))

    def called(self, known: Mapping[str, str], offered: Iterable[Match]) -> dict[str, str]:
        """Until the players have chosen, an `offered` name stands for the one that is like it."""
        alike = {folded(m.name): m.alike for m in offered if m.alike and not m.player}
        chosen = zip(map(folded, self.name.data), self.player.data, strict=False)
        return {**known, **alike, **{name: who and NAME.clean(who) for name, who in chosen}}
