"""A group that uses the services directly, with no web layer."""

import io
import json
import secrets

from assistant.formats.backup import read_file
from assistant.games import GAMES
from assistant.games.carnuta.moves import Score
from assistant.games.moves import Finish
from assistant.services.copies import versions
from assistant.services.group import boxes, groups, looks, players
from assistant.services.history import games
from assistant.services.library import Library
from assistant.services.table import opening
from assistant.services.table.submissions import NO_SUBMISSION
from assistant.services.transfer import exports, imports
from assistant.store import people, tables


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

    def scored(self, *totals):
        cells = (Score(seat, "day1", points) for seat, points in enumerate(totals))
        return self.play(self.open(), *cells, Finish())

    def results(self):
        """Each finished game's totals by name, oldest first."""
        finished = games.all_results(self.library, self.group.id)
        return [{seat.name: seat.total for seat in game.seats} for game in finished]

    def exchange(self, other):
        other.take_in(self.export())
        self.take_in(other.export())
        other.take_in(self.export())

    def export(self):
        return "".join(exports.backup(self.library, self.group.id))

    def take_in(self, backup, **options):
        text = backup if isinstance(backup, str) else json.dumps(backup)
        contents = read_file(io.BytesIO(text.encode()))
        return imports.take_in(self.library, self.group.id, contents, **options)

    def games(self):
        return json.loads(self.export())["games"]

    def tables(self):
        """By id, those that are not deleted."""
        ids = tables.ids_of_group(self.library.store.db, self.group.id)
        rows = (tables.by_id(self.library.store.db, each) for each in ids)
        return {row.uid: self.library.load(row) for row in sorted(rows, key=lambda row: row.uid)}

    def box(self, game):
        return boxes.current(self.library, self.group.id, GAMES[game])

    def shown(self):
        """All that its players can see of their games, of each other and of their boxes."""
        played = {
            uid: (
                table.timeline.entries,
                table.state,
                (table.row.created_at, table.row.zone, table.row.status, table.row.offers),
                [
                    (each.timeline.state, each.settled)
                    for each in versions.of_table(self.library, table)
                ],
            )
            for uid, table in self.tables().items()
        }
        db = self.library.store.db
        everyone = {name: people.get(db, player.id) for name, player in self.players().items()}
        looks = {name: (p.edits.name.values, p.looks, p.away) for name, p in everyone.items()}
        return played, looks, [self.box(game) for game in GAMES]

    def players(self):
        return {player.name: player for player in players.all_players(self.library, self.group.id)}

    def rename(self, old, new, merge_into=None):
        player = self.players()[old]
        players.rename_player(self.library, self.group.id, player, new, merge_into=merge_into)

    def restyle(self, name, colour, icon):
        with self.library.store.writing() as db:
            looks.change(db, self.players()[name].id, looks.Look(colour, icon))

    def offers(self):
        return versions.of_group(self.library, self.group.id)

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
