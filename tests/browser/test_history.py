import struct

from playwright.sync_api import expect

from scripts import histories


def test_filters_agree_with_the_list_after_back_and_the_standings_are_shared(
    sobremesa, data, phone
):
    sobremesa("import", histories.backup(30), "--data", data)
    page = phone.open("/history").page
    game, carnuta = page.get_by_label("Game", exact=True), page.locator(".badge.carnuta")
    phone.tap("Earlier games")
    game.focus()
    game.select_option("gatitos")
    expect(carnuta).to_have_count(0)
    expect(game).to_be_focused()
    page.go_back()
    expect(carnuta.first).to_be_visible()
    expect(game).to_have_value("")
    page.go_forward()
    expect(carnuta).to_have_count(0)
    expect(game).to_have_value("gatitos")

    phone.open("/stats/carnuta")
    page.get_by_label("Number of players").select_option("2")
    phone.tap("Tonight", "Clear the filters")
    expect(page.get_by_label("Number of players")).to_have_value("")
    phone.tap("Both", "Share the standings")
    page.locator("#picture[data-ready]").wait_for()
    with page.expect_download() as download:
        phone.tap("As a picture")
    size = struct.unpack(">II", download.value.path().read_bytes()[16:24])
    assert (download.value.suggested_filename, size) == ("sobremesa-standings.png", (1080, 1488))
