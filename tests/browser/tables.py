"""What the tests of several phones share."""


def guest_of(host, new_phone):
    host.tap("Invite other phones")
    link = host.page.get_by_label("This table’s link").input_value()
    host.tap("Back")
    guest = new_phone().open(link)
    assert guest.page.evaluate("isSecureContext") is False
    return guest


def set_hidden(phone, hidden):
    """A hidden page stops polling, so it goes stale."""
    phone.page.evaluate(
        """(value) => {
          Object.defineProperty(document, "hidden", { value, configurable: true });
          document.dispatchEvent(new Event("visibilitychange"));
        }""",
        hidden,
    )
    phone.page.wait_for_timeout(200)


def record(phone):
    """The stored moves of the table on screen, whatever has become of this phone's network."""
    url = f"http://127.0.0.1:{phone.server.port}{phone.table}/record.json"
    return phone.context.request.get(url).json()["moves"]


def moves(phone):
    return [move["do"] for move in record(phone)]
