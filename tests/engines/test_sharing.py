import struct

from tests.engines import journeys

# A desktop has no share sheet. A tap that comes before the picture is ready downloads nothing.
SHARE_SHEET = """
navigator.canShare = () => true;
navigator.share = async ({ files: [file] }) => {
  const start = new Uint8Array(await file.slice(0, 24).arrayBuffer());
  window.shared = { type: file.type, start: [...start] };
};
addEventListener("click", (event) => event.target.closest("a[download]") && event.preventDefault());
"""


def test_the_result_is_shared_as_a_picture_of_full_size(player):
    journeys.seat(player, "Gatitos Glotones", "Just score", ["Ana", "Luis"])
    player.tap("Type the points")
    journeys.fill_in_the_sheet(player, "Ana · Diners", ["9", "2", "7", "1"])
    player.tap("Skip to the winner")
    player.sees("Ana wins")
    player.tap("Share")
    player.sees("Share the result")
    player.driver.execute_script(SHARE_SHEET)

    def share():
        player.tap("As a picture")
        return player.driver.execute_script("return window.shared")

    file = player.until(share, "Nothing was shared")
    signature, width, height = struct.unpack(">8s8xII", bytes(file["start"]))
    assert (file["type"], signature) == ("image/png", b"\x89PNG\r\n\x1a\n")
    assert (width, height) == (1080, 824)
