"""The slow phone."""

from tests.support.measures import Wire
from tests.support.phone import Phone

SLOW = {"offline": False, "latency": 150, "downloadThroughput": 200_000, "uploadThroughput": 94_000}


def slowed(phone: Phone) -> Wire:
    """It goes on in a new tab, with a slow network and a quarter of the processor."""
    phone.page.close()
    wire = Wire(phone.new_tab())
    wire.session.send("Network.emulateNetworkConditions", SLOW)
    wire.session.send("Emulation.setCPUThrottlingRate", {"rate": 4})
    return wire
