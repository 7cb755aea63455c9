"""A link that logs a finished game in the BG Stats app."""

import json
import time
from urllib.parse import quote

from assistant.games.standings import standings
from assistant.services import history
from assistant.services.library import Library
from assistant.services.table import Table, finished_at, minutes_played
from assistant.words.environment import player_name


def link(library: Library, table: Table) -> str:
    game, state, timeline = table.game, table.state, table.timeline
    result = standings(game, state)
    ended = finished_at(timeline) or table.row.created_at
    uids = history.player_uids(library, table)
    play = {
        "sourceName": "Sobremesa",
        "sourcePlayId": table.row.uid,
        "playDate": time.strftime("%Y-%m-%d %H:%M:%S", time.gmtime(ended)),
        "durationMin": minutes_played(timeline) or 0,
        "comments": state.note,
        # Its Android app is reported to reject a link that lacks any of the four booleans.
        "game": {
            "name": game.title,
            "sourceGameId": game.id,
            "highestWins": True,
            "noPoints": False,
        },
        "players": [
            {
                "name": player_name(state.names[seat], seat),
                "sourcePlayerId": uids[seat],
                "startPlayer": seat == state.starter,
                "winner": result.places[seat] == 1,
                "rank": result.places[seat],
                "score": result.totals[seat],
            }
            for seat in state.order
        ],
    }
    text = json.dumps(play, ensure_ascii=False, separators=(",", ":"))
    return f"https://app.bgstatsapp.com/createPlay.html?data={quote(text, safe='')}"
