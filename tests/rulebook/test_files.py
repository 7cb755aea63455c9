from concurrent.futures import ThreadPoolExecutor

import pytest

from assistant.rulebook import Rule, load

SUMMARY = 'summary = ["Roll the die."]\n'
RULE = """
[[rule]]
id = "D1"
phase = "playing"
title = "Rolling a six"
text = "A six lets you roll again."
"""


def write(folder, text):
    (folder / "rules.en.toml").write_text(SUMMARY + text, encoding="utf-8")
    return folder


def test_a_summary_and_one_rule_make_a_searchable_rulebook(tmp_path):
    book = load(write(tmp_path, RULE), "en")
    rule = Rule("D1", "playing", "Rolling a six", "A six lets you roll again.", "firm", "")
    assert book.summary == ("Roll the die.",)
    assert book.rules == (rule,)
    assert book.search("I rolled a 6") == [rule]
    assert book.search("sickle") == []


def test_threads_share_one_rulebook(tmp_path):
    write(tmp_path, RULE)
    with ThreadPoolExecutor(8) as pool:
        books = list(pool.map(lambda _: load(tmp_path, "en"), range(16)))
    assert all(book is books[0] for book in books)


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (RULE.replace("playing", "lunch"), "no phase"),
        (RULE + 'certainty = "likely"', "no certainty"),
        (RULE + 'certainty = "inferred"', "caveat"),
        (RULE + RULE, "same id"),
    ],
)
def test_a_faulty_file_is_refused_with_its_fault(tmp_path, text, complaint):
    with pytest.raises(ValueError, match=complaint):
        load(write(tmp_path, text), "en")
