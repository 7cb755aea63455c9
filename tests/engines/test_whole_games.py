from tests.engines import journeys


def test_carnuta_from_the_box_to_the_winner(player):
    journeys.play_carnuta(player)


def test_gatitos_from_the_box_to_the_winner(player):
    journeys.play_gatitos(player)
