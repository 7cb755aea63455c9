"""A box as the body of a code. It holds no key, and no player."""

from assistant import codec
from assistant.formats.backup import read_contents
from assistant.formats.carried import RELEASED_BOX, Carried
from assistant.formats.record import find_game
from assistant.games.box import Box
from assistant.games.game import AnyGame
from assistant.games.problems import Malformed
from assistant.games.reasons import Reason


def write_body(game: AnyGame, box: Box) -> object:
    return [game.id, codec.dump(box.settled().passed_on())]


def read_body(carried: Carried) -> tuple[AnyGame, Box]:
    if carried.kind == RELEASED_BOX:
        contents = read_contents(carried.body)
        if contents.kind == "box" and len(contents.boxes) == 1:
            ((game_id, box),) = contents.boxes.items()
            return find_game(game_id), box.settled().passed_on()
    match carried.body:
        case [str(game_id), fields]:
            game = find_game(game_id)
            return game, codec.load(game.box, fields).settled().passed_on()
    raise Malformed(Reason.DAMAGED_CODE)
