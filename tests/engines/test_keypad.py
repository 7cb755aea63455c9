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


def test_so_does_undo_though_its_words_change(player):
    journeys.seat(player, "Carnuta", "Just score", ["Ana", "Luis"])
    player.tap("Ana · Circle")
    player.key_in("7")
    player.sees("Undo: Ana, Circle: 7")
    undo = player.driver.find_element("id", "undo")
    ActionChains(player.driver).click_and_hold(undo).perform()
    player.driver.execute_script("document.querySelector('#c-0-day2').focus()")
    ActionChains(player.driver).send_keys("5").perform()
    player.sees("Undo: Ana, Triangle: 5")
    ActionChains(player.driver).release().perform()
    player.sees("Undo: Ana, Circle: 7")
