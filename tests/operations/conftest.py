import shutil
import subprocess

import pytest

from tests.operations.hosted import Site
from tests.operations.support import wait_for


@pytest.fixture(scope="module")
def nginx(request):
    found = shutil.which("nginx") or shutil.which("/usr/sbin/nginx")
    if not (found and shutil.which("openssl")):
        stop = pytest.fail if request.config.getoption("--hosted") else pytest.skip
        stop("The hosted tests need nginx and openssl. On Debian: apt install nginx-light openssl")
    return found


@pytest.fixture
def site(nginx, tmp_path):
    site = Site(tmp_path)
    with site.server:
        process = subprocess.Popen([nginx, "-p", tmp_path, "-c", tmp_path / "nginx.conf"])
        try:
            wait_for(lambda: process.poll() is not None or site.listening())
            assert process.poll() is None, "nginx did not start."
            yield site
        finally:
            process.kill()
            process.wait()
    assert "Traceback" not in site.server.output
