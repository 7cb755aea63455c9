from contextlib import ExitStack, closing

import pytest

from tests.support.club import Club


@pytest.fixture
def copies(tmp_path):
    """Four installs, each with a group that has nothing in it."""
    with ExitStack() as stack:
        yield [stack.enter_context(closing(Club(tmp_path / str(n)))) for n in range(4)]


@pytest.fixture
def here(copies):
    return copies[0]


@pytest.fixture
def there(copies):
    return copies[1]
