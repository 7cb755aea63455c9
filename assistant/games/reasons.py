"""Why input is turned down, in any game. A game's own reasons are in its folder."""

from enum import StrEnum, auto


class Reason(StrEnum):
    """Each value is its name in lower case. `templates/words/problems.html` words them."""

    # Moves
    WRONG_PHASE = auto()
    STALE_TURN = auto()
    DONE_ELSEWHERE = auto()
    ALREADY_UNDONE = auto()
    NOT_THE_LATEST = auto()
    ALREADY_GONE = auto()
    WHOSE_TAP = auto()
    AFTER_THE_END = auto()
    SEAT_REMOVED = auto()
    SEAT_IN_USE = auto()
    TOO_MANY_PLAYERS = auto()
    TOO_FEW_PLAYERS = auto()
    NO_SUCH_MOVE = auto()
    LATER_MOVE = auto()
    NO_SUCH_SEAT = auto()
    NO_SUCH_STEP = auto()
    NO_SUCH_OPTION = auto()
    NO_SUCH_TABLE = auto()
    HAS_LEFT = auto()
    TABLE_FULL = auto()
    MEMBERS_ONLY = auto()

    # The sheet
    BLANK_CELLS = auto()
    BLANK_SHEET = auto()
    NOT_DONE = auto()
    CELL_CHANGED = auto()
    NO_NUMBER = auto()
    STRAY_CHARACTER = auto()
    MISSING_SIGN = auto()
    MISPLACED_SIGN = auto()
    NOT_WHOLE = auto()
    TOO_MANY_TERMS = auto()
    OUT_OF_RANGE = auto()

    # Names and other text
    TOO_LONG = auto()
    UNPRINTABLE = auto()
    EMPTY = auto()
    MISSING = auto()
    SAME_NAME = auto()
    PLAYER_COUNT = auto()
    PLAYED_TOGETHER = auto()
    WOULD_MERGE = auto()

    # Files
    FILE_TOO_BIG = auto()
    EMPTY_FILE = auto()
    NOT_TEXT = auto()
    NOT_JSON = auto()
    TEXT_AROUND = auto()
    CUT_SHORT = auto()
    CURLY_QUOTES = auto()
    TOO_DEEP = auto()
    TOO_MANY_VALUES = auto()
    TOO_MANY_GAMES = auto()
    OUT_OF_MEMORY = auto()
    NOT_OURS = auto()
    NEWER_FORMAT = auto()
    UNKNOWN_FORMAT = auto()
    TOO_MANY_CORRECTIONS = auto()
    UNKNOWN_MOVE = auto()
    UNKNOWN_KEY = auto()
    UNKNOWN_ZONE = auto()
    NOT_A_TIME = auto()
    NOT_A_CHOICE = auto()
    WRONG_COUNT = auto()
    REPEATED_ITEM = auto()
    WRONG_TYPE = auto()
    BAD_GAME = auto()
    BAD_MOVE = auto()

    # A box that is passed on
    NOT_A_BOX = auto()
    DAMAGED_BOX = auto()
    BOX_TOO_BIG = auto()

    # Files of past plays
    OTHER_KIND_OF_FILE = auto()
    NOT_XML = auto()
    XML_ENTITIES = auto()
    NO_HEADINGS = auto()
    NO_PLAYER_COLUMNS = auto()
    REPEATED_HEADING = auto()
    BROKEN_ROW = auto()
    TOO_MANY_CELLS = auto()
    NO_PLAYS = auto()
    PREVIEW_DAMAGED = auto()
    WHICH_GAME = auto()
    WHICH_DATES = auto()

    # Why one past play is skipped
    NO_DATE = auto()
    NOT_A_DATE = auto()
    NOT_A_SCORE = auto()
    NOT_A_WINNER = auto()
    STRAY_CELLS = auto()
    UNCLEAR_ROWS = auto()
    REPEATED_PLAY = auto()

    # What is pointed out about past plays that are taken
    WINNER_OUTSCORED = auto()
    FUTURE_DATE = auto()
    SHORT_YEAR = auto()
    SEVERAL_PLAYS = auto()
    INCOMPLETE_PLAY = auto()
    TEXT_CUT = auto()
    VALUE_LEFT_OUT = auto()
    ROWS_SPLIT = auto()
    COLUMNS_LEFT_OUT = auto()
    MORE_PAGES = auto()
    TAKEN_AS_ABSENT = auto()

    # The data folder
    DISK_FULL = auto()
    CANNOT_WRITE = auto()
    DATABASE_BUSY = auto()
    DATABASE_LOCKED = auto()
    DATABASE_DAMAGED = auto()
    DATABASE_NEWER = auto()
