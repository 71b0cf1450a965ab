"""Finds where the plugin's source sets a name. Hermes changes its modules too, and an assignment raises no event."""

from __future__ import annotations

import ast
import contextlib
import functools
from collections.abc import Iterator
from pathlib import Path
from typing import Literal, NamedTuple

from .. import memo, own_code, ownership
from .origin import Origin

Kind = Literal["assign", "mutate"]

MUTATORS = {"add", "append", "clear", "discard", "extend", "insert", "pop", "remove", "setdefault", "update"}
SETTERS = {"setattr", "delattr", "object"}  # The last is `mock.patch.object`.


class Site(NamedTuple):
    kind: Kind
    name: str
    is_imported: bool
    """Whether the expression starts with a name that the file imports."""
    origin: Origin


@functools.cache
def source_of(path: str) -> str:
    with ownership.as_watcher(), contextlib.suppress(OSError, ValueError):
        return Path(path).read_text(encoding="utf-8")
    return ""


def last_name(node: ast.AST) -> str:
    return node.attr if isinstance(node, ast.Attribute) else node.id if isinstance(node, ast.Name) else ""


def _first_name(node: ast.AST) -> str:
    while isinstance(node, (ast.Attribute, ast.Subscript, ast.Call)):
        node = node.func if isinstance(node, ast.Call) else node.value
    return last_name(node)


def _texts(node: ast.AST) -> list[str]:
    return [each.value for each in ast.walk(node) if isinstance(each, ast.Constant) and isinstance(each.value, str)]


def _changes(node: ast.AST, tree: ast.AST) -> Iterator[tuple[Kind, str, ast.expr]]:
    if isinstance(node, ast.Attribute) and not isinstance(node.ctx, ast.Load):
        yield "assign", node.attr, node
    elif isinstance(node, ast.Subscript) and not isinstance(node.ctx, ast.Load):
        yield "mutate", last_name(node.value), node
    elif isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute) and node.func.attr in MUTATORS:
        yield "mutate", last_name(node.func.value), node
    elif isinstance(node, ast.Call) and last_name(node.func) in SETTERS and len(node.args) > 1:
        # A name in a variable may be any text of the file.
        yield from (("assign", name, node.args[0]) for name in _texts(node.args[1]) or _texts(tree))


def _find(source: str) -> list[tuple[Kind, str, bool, int]]:
    try:
        tree = ast.parse(source)
    except (SyntaxError, ValueError):
        return []
    nodes = list(ast.walk(tree))
    imported = {(node.asname or node.name).partition(".")[0] for node in nodes if isinstance(node, ast.alias)}
    return [
        (kind, name, first in imported, at.lineno)
        for node in nodes
        for kind, name, at in _changes(node, tree)
        if (first := _first_name(at)) != "self"
    ]


@functools.cache
def _sites_in(path: str, file: str) -> list[Site]:
    source = source_of(path)
    return [
        Site(kind, name, is_imported, {"enter": None, "frames": [{"file": file, "line": line, "name": name}]})
        for kind, name, is_imported, line in memo.cached(b"sites " + source.encode(), lambda: _find(source))
    ]


def near(word: str) -> list[Site]:
    """All in the files that have a word."""
    files = own_code.files().items()
    return [site for path, file in files if word in source_of(path) for site in _sites_in(path, file)]
