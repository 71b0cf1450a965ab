"""Counts the entries of the plugin's lasting lists, sets, dicts and caches that none of its lines can remove."""

from __future__ import annotations

import ast
import contextlib
import functools
from collections import deque
from collections.abc import Iterator
from types import FunctionType, MethodType
from typing import Any

from . import own_code
from .protocol.callbacks import Frame
from .protocol.life import Table
from .watchers import sites

ADDS = {"add", "append", "appendleft", "extend", "insert", "setdefault", "update"}
READS = {"copy", "count", "get", "index", "items", "keys", "values", "cache_info"}
SET_UP = ("__init__", "__post_init__", "register")
CACHE = type(functools.cache(id))
# A dict this small holds the state of each profile, say, and what is in it lasts too.
MAX_HOLDER_ENTRIES = 8


def _uses(node: ast.AST, function: str = "") -> Iterator[tuple[ast.Name | ast.Attribute, ast.AST, str]]:
    """Each name, with the expression and the function that it stands in."""
    for child in ast.iter_child_nodes(node):
        if isinstance(child, (ast.Name, ast.Attribute)):
            yield child, node, function
        yield from _uses(child, child.name if isinstance(child, (ast.FunctionDef, ast.AsyncFunctionDef)) else function)


def _makes_a_table(node: ast.AST) -> bool:
    """And gives it no second name, under which it could be emptied."""
    has_one_name = isinstance(node, ast.AnnAssign) or (isinstance(node, ast.Assign) and len(node.targets) == 1)
    return has_one_name and isinstance(getattr(node, "value", None), (ast.List, ast.Set, ast.Dict, ast.Call))


def _effect(name: ast.Name | ast.Attribute, parent: ast.AST, function: str) -> str:
    """What is not plainly one of the others may remove an entry, or bound the table. So may `len`."""
    if not isinstance(name.ctx, ast.Load):
        return "makes" if function in ("", *SET_UP) and _makes_a_table(parent) else "unknown"
    if isinstance(parent, ast.Attribute):
        return "adds" if parent.attr in ADDS else "reads" if parent.attr in READS else "unknown"
    if isinstance(parent, ast.Subscript) and parent.value is name and not isinstance(parent.slice, ast.Slice):
        return {ast.Store: "adds", ast.Load: "reads"}.get(type(parent.ctx), "unknown")
    if isinstance(parent, ast.Call) and parent.func is name:
        return "adds"
    return "reads" if isinstance(parent, (ast.Compare, ast.For, ast.comprehension)) else "unknown"


@functools.cache
def _never_emptied() -> dict[str, Frame]:
    """By name, with the line that adds to it. Names are not told apart by their scope, so a doubt spares all alike."""
    places: dict[str, dict[str, Frame]] = {}
    for path, file in own_code.files().items():
        with contextlib.suppress(SyntaxError, ValueError, RecursionError):
            for name, parent, function in _uses(ast.parse(sites.source_of(path))):
                place: Frame = {"file": file, "line": name.lineno, "name": function or "<module>"}
                places.setdefault(sites.last_name(name), {}).setdefault(_effect(name, parent, function), place)
    return {
        name: next(filter(None, map(by.get, ("adds", "reads", "makes"))))
        for name, by in places.items()
        if "unknown" not in by
    }


def _is_own(kind: type) -> bool:
    return any(own_code.codes_of(member) for member in vars(kind).values() if type(member) is FunctionType)


def _members(owner: Any) -> dict[str, object]:
    """What a function, a class or an object of the plugin's holds."""
    kind = type(owner)
    if kind is MethodType:
        return {"": owner.__self__}
    if kind is FunctionType:
        members = {"": vars(owner).get("__wrapped__")}
        cells = zip(owner.__code__.co_freevars, owner.__closure__ or ()) if own_code.codes_of(owner) else ()
        for name, cell in cells:
            with contextlib.suppress(ValueError):  # It has no value yet.
                members[name] = cell.cell_contents
        return members
    with contextlib.suppress(TypeError):  # It has slots.
        return dict(vars(owner)) if _is_own(owner if issubclass(kind, type) else kind) else {}
    return {}


def _entries(value: Any) -> int | None:
    kind = type(value)
    if kind is CACHE:
        return value.cache_info().currsize if value.cache_info().maxsize is None else None
    # A class from anywhere else may remove entries by itself.
    is_plain = kind.__module__ in ("builtins", "collections") and issubclass(kind, (list, set, dict, deque))
    return len(value) if is_plain and getattr(value, "maxlen", None) is None else None


def count(callbacks: list[object]) -> list[Table]:
    """Starts from the plugin's modules and callbacks."""
    places = _never_emptied()
    waiting: list[tuple[str, Any]] = [("", each) for each in callbacks]
    waiting.extend(each for module in own_code.modules().values() for each in vars(module).copy().items())
    seen: set[int] = set()
    doubted: set[int] = set()
    tables: list[Table] = []
    for name, value in waiting:
        entries = _entries(value)
        if entries is not None and name not in places:
            doubted.add(id(value))
        elif id(value) not in seen:
            seen.add(id(value))
            if entries is None:
                waiting.extend(_members(value).items())
                continue
            tables.append({"id": id(value), "name": name, "entries": entries, "place": places[name]})
            if isinstance(value, dict) and entries <= MAX_HOLDER_ENTRIES:
                waiting.extend(("", each) for each in list(value.values()))
    return [table for table in tables if table["id"] not in doubted]
