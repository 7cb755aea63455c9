"""Every address that the app answers, taken from the app itself so that none is forgotten."""

from itertools import product

from assistant.games import GAMES
from assistant.resources import TEMPLATES

PANELS = sorted({path.stem for path in TEMPLATES.glob("*/panels/*.html")})


def every_route(app, *, key, uid="none", player_id=1):
    """(method, path) for each rule, with each game, panel and language in its place."""
    values = {
        "key": [key],
        "uid": [uid],
        "player_id": [player_id],
        "game_id": list(GAMES),
        "panel": PANELS,
        "seat": [0],
        "code": ["en"],
    }
    for rule in app.url_map.iter_rules():
        names = sorted(rule.arguments)
        for chosen in product(*(values[name] for name in names)):
            path = rule.build(dict(zip(names, chosen, strict=True)))[1]
            for method in sorted(rule.methods & {"GET", "POST"}):
                yield method, path
