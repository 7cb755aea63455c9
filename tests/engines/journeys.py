"""Whole games, from the home screen to the result, for a `Player` in any browser."""


def seat(player, title, button, names):
    player.tap(button, near=title)
    player.sees("Who is playing?")
    for number, name in enumerate(names, 1):
        player.write(f"Player {number}", name)
    player.tap("Set up the game" if button == "Play" else "Count the scores")


def end_turn(player, following):
    player.tap("End turn")
    player.sees(f"{following}’s turn")


def fill_in_the_sheet(player, first_cell, sums):
    player.tap(first_cell)
    for typed in sums[:-1]:
        player.key_in(typed)
        player.tap("Next")
    player.key_in(sums[-1])
    player.tap("See who won")


def play_carnuta(player):
    seat(player, "Carnuta", "Play", ["Ana", "Luis"])
    for stage in range(1, 7):
        player.sees(f"setup · {stage} of 6")
        if stage == 3:
            player.tap("Luis", near="Tap who has it")
            player.sees("Luis takes the ancestor")
        player.tap("Done, next")
    player.tap("Start with Luis")
    player.tap("Follow each turn")
    player.sees("Luis’s turn")

    # Luis starts with one card and plays two a turn, so his 11th comes in round 5.
    for cards in range(2, 12):
        player.tap("Played a card")
        player.sees(f"{cards} cards")
        if cards in (4, 8):
            player.sees("take a lock off your board")
        if cards in (3, 5, 7, 9):
            end_turn(player, "Ana")
            end_turn(player, "Luis")
    player.sees("Luis has the 11th card")
    # The round is finished, and then comes one more.
    for following in ("Ana", "Luis", "Ana"):
        end_turn(player, following)
    player.sees("Last turn of the game!")
    player.tap("End turn")

    anas = ["12", "0", "9", "2×4+6", "6", "0", "18", "3"]
    luiss = ["8", "15", "0", "6", "4+8", "10", "9−5", "4"]
    fill_in_the_sheet(player, "Ana · Circle", anas + luiss)
    player.tap("Skip to the winner")
    player.sees("Ana wins", "By 3 points.", "Ana 62", "Luis 59")


def win_diner(player, name, points):
    player.tap(name)
    player.tap(f"a diner worth {points}")


def play_gatitos(player):
    seat(player, "Gatitos Glotones", "Play", ["Ana", "Luis"])
    for step in (1, 2):
        player.sees(f"setup · {step} of 2")
        player.tap("Done, next")
    player.sees("Who is youngest?")
    player.tap("Luis")
    player.tap("Follow each turn")
    player.sees("Luis’s turn")

    win_diner(player, "Luis", 5)
    player.sees("Undo: Luis won a diner worth 5")
    player.tap("a side worth 2")
    end_turn(player, "Ana")
    player.tap("Luis’s diner worth 5")
    player.tap("Stolen by Ana")
    player.sees("Undo: Ana stole a diner worth 5 from Luis")
    player.tap("Say how many")
    player.tap("2", near="How many diners are left?")
    player.sees("Undo: 2 diners left")
    win_diner(player, "Ana", 3)
    player.sees("1 diner left")
    end_turn(player, "Luis")
    win_diner(player, "Luis", 7)
    player.sees("That was the last diner!")

    # Ana has the stolen 5 and a 3, and sides that nobody tapped. Luis keeps his side: 7 + 2.
    for key in ("Next: sides", "1", "3", "Done · Luis next", "Next: sides", "Done"):
        player.tap(key, near="Remove")
    player.tap("See who won")
    player.tap("Skip to the winner")
    player.sees("Ana wins", "By 3 points.", "Ana 12", "Luis 9")
