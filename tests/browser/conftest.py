import pytest

from tests.browser.tables import guest_of


@pytest.fixture
def sheet(phone):
    phone.seat("carnuta", ["Ana", "Luis"], just_score=True)
    return phone


@pytest.fixture
def sheets(phone, new_phone):
    phone.seat("carnuta", ["Ana", "Luis"], just_score=True)
    return phone, guest_of(phone, new_phone)


@pytest.fixture
def turns(phone, new_phone):
    phone.seat("carnuta", ["Ana", "Luis", "Marta"])
    phone.start("Ana")
    return phone, guest_of(phone, new_phone)
