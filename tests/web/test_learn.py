import pytest

from tests.support.visitor import Visitor, text_of


def pages(visitor, path):
    while path.startswith("/learn/"):
        page = visitor.get(path)
        yield page
        path = page.attributes("#go", "href")[0]


def right_answer(page):
    (option,) = page.select('.try label:has([value="right"])')
    return text_of(option) or option.css_first("svg").attrs["aria-label"]


@pytest.mark.parametrize("language", ["en", "es"])
@pytest.mark.parametrize(("game", "length"), [("carnuta", 8), ("gatitos", 8)])
def test_a_teach_leads_from_home_to_a_new_game_with_a_described_drawing_a_page(
    app, game, length, language
):
    visitor = Visitor(app, language)
    (path,) = visitor.get("/").attributes(f'.cover.{game} a[href^="/learn/"]', "href")
    teach = list(pages(visitor, path))
    described = {page.attributes(".scene svg", "aria-label")[0] for page in teach}
    assert len(teach) == len(described) == length
    assert max(len(page.texts(".lines")[0].split()) for page in teach) <= 50
    assert teach[-1].attributes("#go", "href") == [f"/new/{game}"]


@pytest.mark.parametrize(
    ("game", "answers"),
    [
        # Of 2 suns and 2 moons, a sun becomes a moon and a moon leaves. Marta ends the round and
        # plays in the last. 2 × (1 + 2 + 1 + 1). Level on 20, and 12 beats 9.
        ("carnuta", ["1 sun, 2 moons", "2", "10", "Luis"]),
        # The side stays, so Ana has 4 + 3 in diners and 2 + 1 in sides.
        ("gatitos", ["Ana", "10"]),
    ],
)
def test_each_question_has_one_right_answer(host, game, answers):
    asking = (page for page in pages(host, f"/learn/{game}") if page.select(".try"))
    assert [right_answer(page) for page in asking] == answers


@pytest.mark.parametrize("path", ["carnuta?page=3", "carnuta?page=7", "gatitos?page=5"])
def test_made_up_cards_are_marked(host, path):
    assert host.get(f"/learn/{path}").texts(".scene small") == ["Example cards"]


@pytest.mark.parametrize(("game", "steps"), [("carnuta", 13), ("gatitos", 2)])
def test_the_end_of_the_setup_leads_to_the_teach_and_back(host, game, steps):
    table = host.open_table(game)
    (path,) = host.move(table, "tick", item=1, through=steps).attributes(".to-teach", "href")
    *_, last = pages(host, path)
    assert last.links("To the table") == [table]


@pytest.mark.parametrize(("asked", "shown"), [("0", 1), ("x", 1), ("99", 8)])
def test_a_page_that_does_not_exist_gives_the_nearest(host, asked, shown):
    assert f"learn · {shown} of 8" in host.get(f"/learn/gatitos?page={asked}").text


def test_an_unknown_game_has_no_teach(host):
    assert host.get("/learn/chess").status == 404
