import fcntl
import os

import pytest

from scripts.pocket_build.site import build


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """Built once, however many processes run the tests."""
    own = tmp_path_factory.getbasetemp()
    shared = own.parent if "PYTEST_XDIST_WORKER" in os.environ else own
    with (shared / "site.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (shared / "site" / "build.json").exists():
            build(shared / "site")
    return shared / "site"
