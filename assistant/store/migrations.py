"""The schema. A released migration is never edited: a change is a new one at the end."""

from sqlite_utils import Database, Migrations

migrations = Migrations("sobremesa")

_FIRST_FORMAT = """
CREATE TABLE groups (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    key TEXT NOT NULL UNIQUE,
    is_host INTEGER UNIQUE
);
CREATE TABLE boxes (
    group_id INTEGER NOT NULL REFERENCES groups,
    game TEXT NOT NULL,
    version INTEGER NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (group_id, game)
);
CREATE TABLE players (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    group_id INTEGER NOT NULL REFERENCES groups,
    uid TEXT NOT NULL,
    name TEXT NOT NULL,
    folded TEXT NOT NULL,
    UNIQUE (group_id, folded),
    UNIQUE (group_id, uid)
);
CREATE TABLE tables (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    group_id INTEGER NOT NULL REFERENCES groups,
    uid TEXT NOT NULL,
    key TEXT NOT NULL UNIQUE,
    game TEXT NOT NULL,
    opening TEXT NOT NULL,
    zone TEXT NOT NULL,
    created_at INTEGER NOT NULL,
    length INTEGER NOT NULL DEFAULT 0,
    learnt INTEGER NOT NULL DEFAULT 0,
    status TEXT NOT NULL DEFAULT 'open',
    left_out INTEGER NOT NULL DEFAULT 0,
    minutes INTEGER,
    note TEXT NOT NULL DEFAULT '',
    deleted_at INTEGER,
    UNIQUE (group_id, uid)
);
CREATE INDEX tables_by_date ON tables (group_id, created_at);
CREATE INDEX tables_by_game ON tables (group_id, game, created_at);
CREATE INDEX tables_by_status ON tables (group_id, status, created_at);
CREATE INDEX tables_deleted ON tables (group_id, deleted_at) WHERE deleted_at IS NOT NULL;
CREATE TABLE entries (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    number INTEGER NOT NULL,
    move TEXT NOT NULL,
    at INTEGER,
    submission TEXT,
    PRIMARY KEY (table_id, number)
) WITHOUT ROWID;
CREATE UNIQUE INDEX entries_once ON entries (table_id, submission) WHERE submission IS NOT NULL;
CREATE TABLE seats (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    player_id INTEGER REFERENCES players,
    started INTEGER,
    total INTEGER,
    place INTEGER,
    breakdown TEXT,
    rivalries TEXT,
    PRIMARY KEY (table_id, seat)
) WITHOUT ROWID;
CREATE INDEX seats_by_player ON seats (player_id)
"""


@migrations()
def first_format(db: Database) -> None:
    for statement in _FIRST_FORMAT.split(";"):
        db.execute(statement)


@migrations()
def trails(db: Database) -> None:
    """See `store.trails`."""
    for column in (
        "trail INTEGER",
        "sealed INTEGER NOT NULL DEFAULT 0",
        "first_phone TEXT",
        "shared INTEGER NOT NULL DEFAULT 0",
        "news INTEGER NOT NULL DEFAULT 0",
    ):
        db.execute(f"ALTER TABLE tables ADD COLUMN {column}")
    db.execute("CREATE INDEX tables_by_trail ON tables (trail) WHERE trail IS NOT NULL")


@migrations()
def whole_record(db: Database) -> None:
    """When and where a game was played, its import, players' looks, and a group's last use."""
    for table, column in (
        ("tables", "location TEXT NOT NULL DEFAULT ''"),
        ("tables", "opened_at INTEGER"),
        ("tables", "batch TEXT"),
        ("tables", "batch_name TEXT"),
        ("tables", "batch_at INTEGER"),
        ("players", "put_away INTEGER NOT NULL DEFAULT 0"),
        ("players", "colour INTEGER"),
        ("players", "icon TEXT"),
        ("groups", "used_at INTEGER"),
    ):
        db.execute(f"ALTER TABLE {table} ADD COLUMN {column}")
    db.execute("CREATE INDEX tables_by_batch ON tables (group_id, batch) WHERE batch IS NOT NULL")


@migrations()
def unknown_winners(db: Database) -> None:
    """A game with an unknown score has no places, unless its winner was named."""
    db.execute(
        """UPDATE seats SET place = NULL WHERE table_id IN (
        WITH unsure AS (SELECT table_id FROM seats JOIN tables ON id = table_id
                WHERE status = 'finished' AND total IS NULL),
            made AS (SELECT table_id, number, json_extract(move, '$.do') AS kind,
                    json_extract(move, '$.target') AS target,
                    json_array_length(move, '$.winners') AS winners
                FROM entries WHERE table_id IN unsure),
            kept AS (SELECT * FROM made WHERE (table_id, number) NOT IN (
                SELECT table_id, target FROM made WHERE kind IN ('undo', 'retract'))),
            last_naming AS (SELECT table_id, max(number), winners FROM kept
                WHERE kind = 'name_winners' AND (table_id, number) NOT IN (
                    SELECT table_id, target FROM kept WHERE kind = 'strike')
                GROUP BY table_id)
        SELECT table_id FROM unsure EXCEPT SELECT table_id FROM last_naming WHERE winners > 0)"""
    )


@migrations()
def erasures(db: Database) -> None:
    """What the dated copies have yet to forget, and the time as the last sweep saw it."""
    db.execute("CREATE TABLE erased (group_id INTEGER NOT NULL, table_id INTEGER, uid TEXT)")
    db.execute(
        """CREATE TRIGGER note_erasure AFTER DELETE ON tables
        BEGIN INSERT INTO erased VALUES (old.group_id, old.id, old.uid); END"""
    )
    db.execute("CREATE TABLE last_sweep (at INTEGER NOT NULL)")


@migrations()
def copies(db: Database) -> None:
    """What lets copies of a group merge. See docs/developing/merging.md."""
    for table, column in (
        ("groups", "uid TEXT"),
        ("players", "facts TEXT NOT NULL DEFAULT '{}'"),
        ("tables", "edition INTEGER NOT NULL DEFAULT 0"),
        ("tables", "branches TEXT"),
        ("tables", "origins TEXT NOT NULL DEFAULT ''"),
        ("tables", "offers INTEGER NOT NULL DEFAULT 0"),
        ("tables", "nth INTEGER NOT NULL DEFAULT 0"),
    ):
        db.execute(f"ALTER TABLE {table} ADD COLUMN {column}")
    for statement in (
        "UPDATE groups SET uid = lower(hex(randomblob(16)))",
        "UPDATE tables SET origins = batch WHERE batch IS NOT NULL",
        "CREATE TEMP TABLE places (id INTEGER PRIMARY KEY, nth INTEGER)",
        """INSERT INTO temp.places SELECT id,
            row_number() OVER (PARTITION BY group_id, created_at ORDER BY id) - 1 FROM tables""",
        "UPDATE tables SET nth = (SELECT nth FROM temp.places WHERE places.id = tables.id)",
        "DROP TABLE temp.places",
        "DROP INDEX tables_by_date",
        "CREATE INDEX tables_in_order ON tables (group_id, created_at, nth, uid)",
        "CREATE INDEX tables_by_tail ON tables (group_id, substr(uid, 19))",
        "CREATE INDEX tables_with_offers ON tables (group_id) WHERE offers",
        """CREATE TABLE facts (
            group_id INTEGER NOT NULL REFERENCES groups ON DELETE CASCADE,
            key TEXT NOT NULL,
            body TEXT NOT NULL,
            PRIMARY KEY (group_id, key)
        ) WITHOUT ROWID""",
        """CREATE TABLE aliases (
            group_id INTEGER NOT NULL,
            uid TEXT NOT NULL,
            player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
            PRIMARY KEY (group_id, uid)
        ) WITHOUT ROWID""",
        "CREATE INDEX aliases_by_player ON aliases (player_id)",
    ):
        db.execute(statement)


@migrations()
def withdrawals(db: Database) -> None:
    """See `store.withdrawals`."""
    db.execute(
        """CREATE TABLE withdrawals (
        table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
        tap TEXT NOT NULL,
        UNIQUE (table_id, tap))"""
    )


@migrations()
def sync(db: Database) -> None:
    """See `store.stamps` and `store.link`."""
    for statement in (
        "ALTER TABLE tables ADD COLUMN stamp INTEGER",
        "ALTER TABLE groups ADD COLUMN stamp INTEGER",
        "CREATE INDEX tables_by_stamp ON tables (group_id, stamp)",
        """CREATE TRIGGER game_changed
        AFTER UPDATE OF length, edition, branches, origins, nth, deleted_at, uid, group_id ON tables
        WHEN new.stamp IS NOT NULL BEGIN UPDATE tables SET stamp = NULL WHERE id = new.id; END""",
        """CREATE TABLE runs (
            group_id INTEGER NOT NULL REFERENCES groups ON DELETE CASCADE,
            token TEXT NOT NULL,
            last INTEGER NOT NULL,
            PRIMARY KEY (group_id, token)
        ) WITHOUT ROWID""",
        """CREATE TABLE link (
            id TEXT NOT NULL,
            cursor TEXT NOT NULL,
            sent INTEGER NOT NULL,
            in_step_at INTEGER,
            restored_at INTEGER,
            trouble TEXT NOT NULL
        )""",
    ):
        db.execute(statement)
    for table in ("players", "boxes", "facts"):
        for event in ("insert", "update"):
            db.execute(
                f"""CREATE TRIGGER {table}_{event} AFTER {event} ON {table} BEGIN
                UPDATE groups SET stamp = NULL WHERE id = new.group_id AND stamp IS NOT NULL; END"""
            )
