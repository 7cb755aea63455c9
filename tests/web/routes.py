"""Every address that the app answers, taken from the app itself so that none is forgotten."""

from itertools import product

from assistant.games import GAMES
from assistant.resources import TEMPLATES

PANELS = sorted({path.stem for path in TEMPLATES.glob("**/panels/*.html")})


def every_route(app, *, key, uid="none", player_id=1, panels=PANELS):
    """(method, path) for each rule, with each game, panel and language in its place."""
    values = {
        "key": [key],
        "uid": [uid],
        "player_id": [player_id],
        "game_id": list(GAMES),
        "panel": panels,
        "seat": [0],
        "code": ["en"],
        "filename": ["app/icon.svg"],
    }
    urls = app.url_map.bind("localhost")
    for rule in app.url_map.iter_rules():
        names = sorted(rule.arguments - set(rule.defaults or ()))
        # Any other argument gets a value that suits both a number and a word.
        for chosen in product(*(values.get(name, [1]) for name in names)):
            arguments = dict(zip(names, chosen, strict=True))
            for method in sorted(rule.methods & {"GET", "POST"}):
                yield method, urls.build(rule.endpoint, arguments, method)
