"""Compiles source with a probe before each line.

A trace function would slow all of Hermes down, and cannot be set on a thread that is already running. A probe is a
constant of the code that it is in, so it adds no name to any namespace, and costs one test until it is armed.
"""

from __future__ import annotations

import ast
from collections.abc import Callable
from types import CodeType
from typing import Any

from . import memo

MARK = "\0certify line "
# These may be turned into text, where a probe would show.
ANNOTATIONS = ("annotation", "returns")


def _has_no_code(statement: ast.stmt) -> bool:
    if isinstance(statement, ast.Expr):
        return isinstance(statement.value, ast.Constant)
    if isinstance(statement, ast.ImportFrom):
        return statement.module == "__future__"
    if isinstance(statement, ast.AnnAssign):
        return statement.value is None
    return isinstance(statement, (ast.Global, ast.Nonlocal))


def _probe(before: ast.expr | ast.stmt) -> tuple[ast.expr, dict[str, Any]]:
    """`PROBE.armed and PROBE.reach()`, which is never true."""
    line, column = before.lineno, before.col_offset
    at: dict[str, Any] = {"lineno": line, "end_lineno": line, "col_offset": column, "end_col_offset": column}
    probe = ast.Constant(f"{MARK}{line}", **at)
    armed, reach = (ast.Attribute(probe, name, ast.Load(), **at) for name in ("armed", "reach"))
    return ast.BoolOp(ast.And(), [armed, ast.Call(reach, [], [], **at)], **at), at


def _with_probes(statements: list[ast.stmt]) -> list[ast.stmt]:
    probed: list[ast.stmt] = []
    for statement in statements:
        if not _has_no_code(statement):
            probe, at = _probe(statement)
            probed.append(ast.If(probe, [ast.Pass(**at)], [], **at))
        probed.append(statement)
    return probed


def _add_probes(node: ast.AST) -> None:
    for name, value in ast.iter_fields(node):
        children = value if isinstance(value, list) else [value]
        for child in () if name in ANNOTATIONS else children:
            if isinstance(child, ast.AST):
                _add_probes(child)
        if children and isinstance(children[0], ast.stmt):
            setattr(node, name, _with_probes(children))
    if isinstance(node, ast.Lambda):
        probe, at = _probe(node.body)
        node.body = ast.BoolOp(ast.Or(), [probe, node.body], **at)
    elif isinstance(node, ast.comprehension):
        probe, at = _probe(node.target)
        node.ifs.insert(0, ast.UnaryOp(ast.Not(), probe, **at))


def _bind(code: CodeType, path: str, probe_at: Callable[[int], object]) -> CodeType:
    def bound(constant: object) -> object:
        if isinstance(constant, str) and constant.startswith(MARK):
            return probe_at(int(constant[len(MARK) :]))
        return _bind(constant, path, probe_at) if isinstance(constant, CodeType) else constant

    return code.replace(co_filename=path, co_consts=tuple(map(bound, code.co_consts)))


def compile_with_probes(source: bytes, path: str, probe_at: Callable[[int], object]) -> CodeType:
    """`probe_at` gives the object for a line: it has `armed`, and a `reach` that returns None."""

    def with_marks() -> CodeType:
        tree = ast.parse(source, path)
        _add_probes(tree)
        return compile(tree, path, "exec", dont_inherit=True)

    return _bind(memo.cached(b"probes " + source, with_marks), path, probe_at)
