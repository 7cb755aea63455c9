"""A link that logs a finished game in the BG Stats app."""

import json
from urllib.parse import quote

from assistant import clock
from assistant.formats.past.titles import BGG_IDS
from assistant.games.standings import standings
from assistant.services.group import players
from assistant.services.library import Library
from assistant.services.table.table import Table, finished_at, minutes_played
from assistant.words.environment import player_name


def link(library: Library, table: Table) -> str:
    game, state, timeline = table.game, table.state, table.timeline
    result = standings(game, state)
    # If the date was changed, the end moves with it.
    opened = table.row.first_dated
    ended = (finished_at(timeline) or opened) + table.played_at - opened
    uids = players.player_uids(library, table)
    play = {
        "sourceName": "Sobremesa",
        "sourcePlayId": table.row.uid,
        "playDate": f"{clock.local(ended, '+00:00'):%Y-%m-%d %H:%M:%S}",
        "durationMin": minutes_played(timeline) or 0,
        "comments": state.note,
        **_known(location=state.location or None),
        # Its Android app is reported to reject a link that lacks any of the four booleans.
        "game": {
            "name": game.title,
            "sourceGameId": game.id,
            **_known(bggId=BGG_IDS.get(game.id)),
            "highestWins": True,
            "noPoints": False,
        },
        "players": [
            {
                "name": player_name(state.names[seat], seat),
                "sourcePlayerId": uids[seat],
                "startPlayer": seat == state.starter,
                "winner": result.places[seat] == 1,
                **_known(rank=result.place(seat), score=result.score(seat)),
            }
            for seat in state.order
        ],
    }
    text = json.dumps(play, ensure_ascii=False, separators=(",", ":"))
    return f"https://app.bgstatsapp.com/createPlay.html?data={quote(text, safe='')}"


def _known(**values: object) -> dict[str, object]:
    return {key: value for key, value in values.items() if value is not None}
