from selenium.webdriver import ActionChains

from tests.engines import journeys


def test_a_key_counts_though_a_reply_arrives_while_it_is_held_down(player):
    journeys.seat(player, "Carnuta", "Just score", ["Ana", "Luis"])
    player.tap("Ana · Circle")
    player.sees("Next Ana · Triangle")
    key = player.driver.find_element("id", "next")
    on_its_words = ActionChains(player.driver).move_to_element_with_offset(key, 0, -7)
    on_its_words.click_and_hold().send_keys("7").perform()
    player.sees("Undo: Ana, Circle: 7")
    ActionChains(player.driver).release().perform()
    player.sees("Next Ana · Square")
