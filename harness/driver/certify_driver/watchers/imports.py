"""Reports the plugin's failed imports of Hermes, which a broad `except` would hide."""

from __future__ import annotations

import builtins
import importlib
import sys
from collections.abc import Callable, Sequence
from typing import Any

from .. import ownership, stacks
from ..protocol import watchers as report
from . import patches, threads
from .origin import origin

_failed: dict[str, set[str]] = {}


def _fail(name: str, wanted: set[str], error: str) -> None:
    if name not in _failed:
        _failed[name] = wanted
        report.import_failed(module=name, error=error, of_hermes=stacks.is_hermes_module(name), **origin())


def _lacking(name: str, module: object, names: Sequence[str]) -> list[str]:
    """For these the import statement raises by itself, once the module is loaded."""
    return [each for each in names if each != "*" and not hasattr(module, each) and f"{name}.{each}" not in sys.modules]


def _watched(name: str, names: Sequence[str] | None, load: Callable[[], Any]) -> Any:
    wanted = set(names or [name.rpartition(".")[2]])
    try:
        module = load()
    except ImportError as error:
        _fail(name, wanted, str(error).split(" (/")[0])
        raise
    threads.watch_tasks()
    patches.imported(name, names or ())
    if lacking := stacks.is_hermes_module(name) and _lacking(name, module, names or ()):
        _fail(f"{name}.{lacking[0]}", set(lacking), f"cannot import name '{lacking[0]}' from '{name}'")
        return module
    for failed, missing in _failed.items():
        if missing and missing <= wanted:
            missing.clear()
            report.import_recovered(module=failed)
    return module


def install() -> None:
    statement, function = builtins.__import__, importlib.import_module

    def by_statement(name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0) -> Any:
        if level or not globals or not ownership.is_plugin_file(globals.get("__file__")):
            return statement(name, globals, locals, fromlist, level)
        return _watched(name, fromlist, lambda: statement(name, globals, locals, fromlist, level))

    def by_function(name: str, package: str | None = None) -> Any:
        if not ownership.is_plugin_file(sys._getframe(1).f_code.co_filename):
            return function(name, package)
        return _watched(name, None, lambda: function(name, package))

    builtins.__import__ = by_statement
    importlib.import_module = by_function
