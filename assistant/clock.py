"""The time, and a table's own time zone. Times are whole seconds since 1970."""

import re
import time
from datetime import MAXYEAR, MINYEAR, UTC, date, datetime, timedelta, timezone, tzinfo
from functools import lru_cache
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from assistant.games.problems import Malformed
from assistant.games.reasons import Reason

# Counting from here works on any system. Windows' own functions refuse times before it.
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


def now() -> int:
    return int(time.time())


@lru_cache(maxsize=64)
def find_zone(name: str) -> tzinfo | None:
    """A zone by its IANA name, or by an offset such as +01:00."""
    if match := re.fullmatch(r"([+-])([01][0-9]):([0-5][0-9])", name):
        offset = timedelta(hours=int(match[2]), minutes=int(match[3]))
        return timezone(-offset if match[1] == "-" else offset)
    try:
        return ZoneInfo(name) if re.fullmatch(r"[\w+/-]{1,64}", name, re.ASCII) else None
    except (ZoneInfoNotFoundError, ValueError, OSError):
        return None


def zone_or_ours(name: str | None) -> str:
    """Without a zone from the phone, the server is most likely in the same room."""
    if name and find_zone(name):
        return name
    return offset_of(datetime.now().astimezone())


def offset_of(moment: datetime) -> str:
    offset = moment.strftime("%z")
    return f"{offset[:3]}:{offset[3:5]}"


def local(seconds: int, zone: str) -> datetime:
    return (_EPOCH + timedelta(seconds=seconds)).astimezone(find_zone(zone) or UTC)


def today(zone: str) -> date:
    return local(now(), zone).date()


def seconds_at(wall: datetime, zone: str) -> int:
    """When that zone's clocks showed this."""
    return int((wall.replace(tzinfo=find_zone(zone) or UTC) - _EPOCH).total_seconds())


def moved_to(day: tuple[int, int, int] | None, seconds: int, zone: str) -> int:
    """The same time of day on that year, month and day, if there is one."""
    return seconds_at(local(seconds, zone).replace(*day), zone) if day else seconds


def write_time(seconds: int) -> str:
    return (_EPOCH + timedelta(seconds=seconds)).isoformat().replace("+00:00", "Z")


def read_time(text: object) -> int:
    try:
        moment = datetime.fromisoformat(text) if isinstance(text, str) else None
    except ValueError:
        moment = None
    # Any year that a wrong clock may show. The first and the last do not exist in every zone.
    if moment is None or moment.tzinfo is None or not MINYEAR < moment.year < MAXYEAR:
        raise Malformed(Reason.NOT_A_TIME)
    return int(moment.timestamp())
