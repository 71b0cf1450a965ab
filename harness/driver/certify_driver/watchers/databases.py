"""Reports the SQLite databases that the plugin opens, and what its statements do to them."""

from __future__ import annotations

import contextlib
import os
import re
import sqlite3
import urllib.parse
from collections.abc import Callable
from typing import Any

from .. import ownership
from ..protocol import watchers as report
from . import access, audit, copies, open_files, paths, versions
from .origin import intercept, origin

VERBS = {
    sqlite3.SQLITE_INSERT: "insert",
    sqlite3.SQLITE_UPDATE: "update",
    sqlite3.SQLITE_DELETE: "delete",
    sqlite3.SQLITE_DROP_TABLE: "drop",
    sqlite3.SQLITE_CREATE_INDEX: "alter",
    sqlite3.SQLITE_DROP_INDEX: "alter",
    sqlite3.SQLITE_DROP_TRIGGER: "alter",
    sqlite3.SQLITE_CREATE_TRIGGER: "alter",
    sqlite3.SQLITE_ALTER_TABLE: "alter",
}
STORES = re.compile(r"\s*(INSERT|REPLACE|UPDATE|WITH\b.*\b(INSERT|UPDATE))\b", re.IGNORECASE | re.DOTALL)
# SQLite opens these files itself. The text that it traces has the bound values in place.
OPENS = re.compile(
    r"""\s*(?:ATTACH(?:\s+DATABASE)?|VACUUM\b.*?\bINTO)\s+(['"])(.*?)\1(?:\s+AS\s+\W?(\w+))?""", re.IGNORECASE
)


def _file_of(name: str) -> tuple[str | None, int]:
    query = ""
    if name.startswith("file:"):
        url = urllib.parse.urlsplit(name)
        name, query = urllib.parse.unquote(url.path), url.query
    path = None if name in ("", ":memory:") or "mode=memory" in query else paths.absolute(name)
    return path, os.O_RDONLY if "mode=ro" in query else os.O_RDWR


def _opened(path: str, flags: int, act: ownership.Act) -> None:
    versions.connecting(os.path.realpath(path))
    access.opened(path, flags, act)


def _connecting(_: str, args: tuple[Any, ...]) -> None:
    (path, flags), act = _file_of(os.fsdecode(args[0])), ownership.act()
    open_files.connecting(path, act is not None)
    if path and act:
        _opened(path, flags, act)
    elif path:
        access.made_by_another(path)


class _Connection:
    """Follows one connection, without holding it: that would keep it open."""

    def __init__(self, path: str | None) -> None:
        self._files = {"main": paths.box_path(os.path.realpath(path))} if path else {}
        self._reported: set[tuple[str, str, str]] = set()

    def authorize(self, action: int, first: Any, second: Any, schema: Any, trigger: str | None) -> int:
        verb = VERBS.get(action)
        if action == sqlite3.SQLITE_ALTER_TABLE:
            schema = first
        table, database = second if verb == "alter" else first, self._files.get(schema)
        if verb and database and not trigger and (database, table, verb) not in self._reported:
            self._reported.add((database, table, verb))
            report.table_change(database=database, table=table, verb=verb, **origin())
        return sqlite3.SQLITE_OK

    def trace(self, statement: str) -> None:
        if opens := OPENS.match(statement):
            path, flags = _file_of(opens[2])
            if path:
                self._files[opens[3] or ""] = paths.box_path(os.path.realpath(path))
                _opened(path, flags, ownership.Act(None))
        elif self._files and STORES.match(statement):
            copies.send_text("statement", next(iter(self._files.values())), statement)


# The plugin's connections that have no file. By id, because a reference would keep one open.
_in_memory: set[int] = set()


def bytes_in_memory(value: object) -> int:
    """The size of its database, if it is such a connection and this thread may use it."""
    if id(value) in _in_memory and isinstance(value, sqlite3.Connection):
        with contextlib.suppress(sqlite3.Error):
            query = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
            return int(sqlite3.Cursor(value).execute(query).fetchone()[0])
    return 0


def _connect(original: Callable[..., sqlite3.Connection], *args: Any, **kwargs: Any) -> sqlite3.Connection:
    connection = original(*args, **kwargs)
    _in_memory.discard(id(connection))
    # Hermes's own class sets its schema up whoever opens it, so what is done through that shows in the rows alone.
    if (act := ownership.act()) and not act.via:
        path = _file_of(os.fsdecode(args[0] if args else kwargs["database"]))[0]
        if not path:
            _in_memory.add(id(connection))
        follower = _Connection(path)
        sqlite3.Connection.set_authorizer(connection, follower.authorize)
        sqlite3.Connection.set_trace_callback(connection, follower.trace)
    return connection


def install() -> None:
    audit.listen(["sqlite3.connect"], _connecting)
    audit.listen(["sqlite3.connect/handle"], lambda _, args: open_files.connected(args[0]))
    for module in (sqlite3, sqlite3.dbapi2):
        intercept(module, "connect", _connect)
