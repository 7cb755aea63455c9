import pytest


@pytest.fixture
def sheet(phone):
    phone.seat("carnuta", ["Ana", "Luis"], just_score=True)
    return phone
