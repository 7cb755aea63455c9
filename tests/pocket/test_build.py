import pytest
from click import ClickException

from scripts.pocket_build.site import build


def test_the_build_does_not_write_over_another_site(tmp_path):
    (tmp_path / "index.html").write_text("Mine")
    with pytest.raises(ClickException, match="not from an earlier build"):
        build(tmp_path)
    assert (tmp_path / "index.html").read_text() == "Mine"
