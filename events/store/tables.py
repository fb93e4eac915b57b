"""The tables of a log's file, in each format."""

import sqlite3
from collections.abc import Iterable

# `tip` counts the entries a second time, so that rows lost from the end are noticed.
SCHEMA = (
    "CREATE TABLE entries (number INTEGER PRIMARY KEY, time INTEGER NOT NULL, author TEXT NOT NULL,"
    " parent INTEGER, replaces INTEGER, rules INTEGER NOT NULL, line TEXT NOT NULL,"
    " command BLOB NOT NULL, events BLOB NOT NULL, hash BLOB NOT NULL)",
    "CREATE TABLE tip (number INTEGER NOT NULL)",
)
# Apart from the entries, so that opening a log reads none of them.
PICTURES = "CREATE TABLE pictures (sha256 TEXT PRIMARY KEY, data BLOB NOT NULL)"
FORMATS = {1: SCHEMA, 2: (*SCHEMA, PICTURES)}

# Giving a picture again mends a damaged copy.
_KEEP = "INSERT INTO pictures VALUES (?1, ?2) ON CONFLICT (sha256) DO UPDATE SET data = ?2 WHERE data != ?2"


def keep_pictures(db: sqlite3.Connection, pictures: Iterable[tuple[str, bytes]]) -> None:
    """Within a transaction. A log stays in format 1 until its first picture."""
    for picture in pictures:
        if db.execute("PRAGMA user_version").fetchall() == [(1,)]:
            db.execute(PICTURES)
            db.execute("PRAGMA user_version = 2")
        db.execute(_KEEP, picture)
