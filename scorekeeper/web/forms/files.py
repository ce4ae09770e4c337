"""Uploads, and the form that carries a spreadsheet from its preview to its import."""

import base64
import zlib

from flask import request
from wtforms import Form, HiddenField

from scorekeeper.errors import Malformed, TooLarge
from scorekeeper.files import importing
from scorekeeper.files.spreadsheets import MAX_BYTES
from scorekeeper.games import card_game
from scorekeeper.games.card_game import CardGame
from scorekeeper.web.forms.fields import Choice, Many, check

_OTHER_FIELDS = 1024 * 1024
MAX_UPLOAD = MAX_BYTES + 64 * 1024
# An XLSX file does not compress, and base64 adds a third.
MAX_CARRIED = MAX_BYTES * 4 // 3 + _OTHER_FIELDS


def uploaded(if_too_large: str) -> tuple[str, bytes]:
    """The name and content of the file that was sent."""
    file = request.files.get("file")
    if not file or not file.filename:
        raise Malformed("Choose a file first.")
    data = file.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise TooLarge(if_too_large)
    return file.filename, data


class ImportForm(Form):
    """The file rides in the page, so that a preview leaves nothing on the server."""

    game = HiddenField()
    file_name = HiddenField()
    content = HiddenField()
    zero = Choice(
        "A score of 0 means",
        [
            (None, "Whichever fits the file"),
            ("absent", "The player was absent"),
            ("score", "The player broke even"),
        ],
    )
    dates = Choice(
        "Dates are written",
        [("mdy", "Month first: 3/4 is 4 March"), ("dmy", "Day first: 3/4 is 3 April")],
    )
    merge = Many("Merges")

    def carry(self, file_name: str, data: bytes) -> None:
        self.file_name.data = file_name
        self.content.data = base64.b64encode(zlib.compress(data, 1)).decode()

    def card_game(self) -> CardGame:
        return card_game(self.game.data or importing.importable()[0].key)

    def source(self) -> importing.Source:
        check(self)
        name, data = self.file_name.data or "", self._carried()
        return importing.read(self.card_game(), name, data, self.zero.data, self.dates.data)

    def _carried(self) -> bytes:
        unpacker = zlib.decompressobj()
        try:
            # One byte over the limit is enough for the reader to refuse.
            data = unpacker.decompress(base64.b64decode(self.content.data or ""), MAX_BYTES + 1)
        except (ValueError, zlib.error):
            data = b""
        if not unpacker.eof and len(data) <= MAX_BYTES:
            raise Malformed("The file did not come back with its preview; choose it again.")
        return data
