"""A SQLite file whose contents can be lost without harm."""

import sqlite3


def connect(path: str, schema: str) -> sqlite3.Connection:
    connection = sqlite3.connect(path, timeout=0.5, isolation_level=None, check_same_thread=False)
    try:
        connection.executescript(f"PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL; {schema}")
    except sqlite3.Error:
        connection.close()
        raise
    return connection
