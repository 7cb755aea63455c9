"""A group that uses the services directly, with no web layer."""

import io
import json
import secrets

from assistant.formats.backup import read_file
from assistant.games import GAMES
from assistant.games.moves import Finish
from assistant.services.group import groups, players
from assistant.services.history import games
from assistant.services.library import Library
from assistant.services.table import opening
from assistant.services.table.submissions import NO_SUBMISSION
from assistant.services.transfer import exports, imports


class Club:
    def __init__(self, folder, library=None):
        self.library = library or Library(folder, threads=False)
        self.group = groups.create(self.library)

    def neighbour(self):
        """Another group on the same server."""
        return Club(None, self.library)

    def close(self):
        self.library.store.close()

    def open(self, *names, game="carnuta", just_score=True):
        return opening.open_table(
            self.library,
            self.group.id,
            GAMES[game],
            names or ("Ana", "Luis"),
            just_score=just_score,
            zone="America/Lima",
            submission=secrets.token_hex(),
        )

    def play(self, key, *moves):
        return self.library.change(key, NO_SUBMISSION, lambda _table: moves)

    def finished(self, *names):
        return self.play(self.open(*names), Finish())

    def export(self):
        return "".join(exports.backup(self.library, self.group.id))

    def take_in(self, backup, **options):
        text = backup if isinstance(backup, str) else json.dumps(backup)
        contents = read_file(io.BytesIO(text.encode()))
        return imports.take_in(self.library, self.group.id, contents, **options)

    def games(self):
        return json.loads(self.export())["games"]

    def players(self):
        return {player.name: player for player in players.all_players(self.library, self.group.id)}

    def rename(self, old, new, merge_into=None):
        player = self.players()[old]
        players.rename_player(self.library, self.group.id, player, new, merge_into=merge_into)

    def delete(self, table):
        games.delete(self.library, table)

    def restore(self, table):
        """The names at the table, once they are seen to agree with its players."""
        games.restore(self.library, self.group.id, table.row.uid)
        names = self.library.table(table.row.key).state.names
        listed = games.page(self.library, self.group.id).games
        (seats,) = (game.seats for game in listed if game.key == table.row.key)
        assert tuple(seat.name for seat in seats) == names
        return names
