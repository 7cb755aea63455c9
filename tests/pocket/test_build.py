import re

import pytest
from click import ClickException

from scripts.pocket_build.libraries import PROJECT
from scripts.pocket_build.site import build


def test_the_build_does_not_write_over_another_site(tmp_path):
    (tmp_path / "index.html").write_text("Mine")
    with pytest.raises(ClickException, match="not from an earlier build"):
        build(tmp_path)
    assert (tmp_path / "index.html").read_text() == "Mine"


def test_players_are_told_of_the_browsers_that_the_linters_check():
    floors = dict(re.findall(r"(\w+) >= (\S+)", (PROJECT / ".browserslistrc").read_text()))
    promise = "iOS {ios_saf}, Chrome {chrome} or Firefox {firefox}".format(**floors)
    assert promise in " ".join((PROJECT / "docs/pocket.md").read_text("utf-8").split())
    screens = "".join(path.read_text("utf-8") for path in PROJECT.glob("templates/pocket/*.html"))
    assert set(re.findall(r"iOS ([\d.]+)", screens)) == {floors["ios_saf"]}
