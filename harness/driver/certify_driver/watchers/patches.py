"""Reports what the plugin replaces in Hermes's modules, and in the libraries that it shares with Hermes."""

from __future__ import annotations

import contextlib
import logging
import re
import sys
from collections.abc import Iterable, Iterator
from types import ModuleType
from typing import Any, NamedTuple

from .. import own_code, ownership, stacks
from . import process, sites
from .origin import at_exit

ABSENT = object()
CONTAINERS = (list, set, dict)
# The ways to a module of Hermes's that pass no import statement.
BACK_DOORS = ("sys.modules", "import modules", "__import__", "__class__", "getmodule")
LOGGER = "a logger"
LOGGER_SETTINGS = ("handlers", "filters", "disabled", "propagate")


class _Scope(NamedTuple):
    """A module, class or object as it was when the plugin first got hold of it."""

    label: str
    owner: object
    members: dict[str, object]
    contents: dict[str, Any]


_scopes: dict[int, _Scope] = {}
_modules: set[str] = set()
_compared = 0


def _members(owner: object) -> dict[str, Any]:
    if issubclass(type(owner), logging.Logger):
        return {name: getattr(owner, name) for name in LOGGER_SETTINGS}
    try:
        return dict(vars(owner) if isinstance(owner, type) else object.__getattribute__(owner, "__dict__"))
    except AttributeError:
        slots = vars(type(owner)).get("__slots__", ()) if _is_hermes_object(owner) else ()
        return {name: getattr(owner, name, ABSENT) for name in slots}
    except RuntimeError:
        return {}


def _is_plugin_module(module: object) -> bool:
    return isinstance(module, ModuleType) and ownership.is_plugin_file(vars(module).get("__file__"))


def _is_plugin_code(value: object) -> bool:
    return any(ownership.is_plugin_file(code.co_filename) for code in stacks.codes_of(value))


def _remember(label: str, owner: object) -> None:
    if id(owner) not in _scopes:
        members = _members(owner)
        # To add to `sys.path` or `sys.modules`, or to keep state there over a reload, harms nobody.
        tables = members.items() if owner is not sys else ()
        contents = {name: value.copy() for name, value in tables if type(value) in CONTAINERS}
        _scopes[id(owner)] = _Scope(label, owner, members, contents)
        # The entries of a registry, such as a tool with its handler.
        for table in contents.values() if _is_hermes_object(owner) else ():
            for key, entry in table.items() if isinstance(table, dict) else ():
                if isinstance(key, str) and _is_hermes_object(entry):
                    _scopes.setdefault(id(entry), _Scope(f"{label}.{key}", entry, _members(entry), {}))


def _parts(name: str, module: object) -> Iterator[tuple[str, object]]:
    """A module, its package's classes in it, and the objects of Hermes's that it holds."""
    yield name, module
    for key, value in _members(module).items():
        kind = value if issubclass(type(value), type) else type(value)
        home = vars(kind).get("__module__")
        is_at_home = isinstance(home, str) and home.partition(".")[0] == name.partition(".")[0]
        if is_at_home and (kind is value or stacks.is_hermes_module(name)):
            yield f"{name}.{key}", value


def imported(name: str, names: Iterable[str]) -> None:
    parents = [name.rsplit(".", cut)[0] for cut in range(name.count(".") + 1)]
    for each in (*parents, *(f"{name}.{member}" for member in names)):
        module = sys.modules.get(each)
        # Backports of `typing` patch it for all their users alike.
        if isinstance(module, ModuleType) and each not in _modules and each != "typing":
            _modules.add(each)
            process.imported(each)
            for label, owner in () if _is_plugin_module(module) else _parts(each, module):
                _remember(label, owner)
            for logger in [logging.root, *logging.root.manager.loggerDict.values()] if module is logging else ():
                if isinstance(logger, logging.Logger) and process.is_shared(logger):
                    _remember(LOGGER, logger)


def _is_hermes_object(value: object) -> bool:
    return stacks.is_hermes_module(type(value).__module__)


def _sets_itself(owner: object, name: str) -> bool:
    """Whether its own code may have set a member: that of any object, and a module's by `global`."""
    if not isinstance(owner, ModuleType):
        return not isinstance(owner, type)
    source = sites.source_of(_members(owner).get("__file__") or "")
    return not source or re.search(rf"^\s+global\b.*\b{re.escape(name)}\b", source, re.MULTILINE) is not None


def _report(label: str, name: str, kind: sites.Kind, *, is_sure: bool = False, needs_import: bool = False) -> None:
    """A change that may be Hermes's own is the plugin's only if a line of the plugin's makes one like it."""
    fitting = (site for site in sites.near(name) if site[:2] == (kind, name))
    site = next((site for site in fitting if site.is_imported or not needs_import), None)
    if site or is_sure:
        what = "logging" if label == LOGGER else f"patch:{label}.{name}"
        process.changed(what, site.origin if site else {"enter": None, "frames": None})


def _is_foreign_class(key: object) -> bool:
    kind = key[0] if isinstance(key, tuple) and key else key
    return isinstance(kind, type) and not _is_plugin_module(sys.modules.get(kind.__module__))


def _takeover(table: object, before: object) -> object:
    """The plugin's function for a type or key that is not its own, which a library's setter has put in its registry."""
    for key, value in table.items() if type(table) is dict else ():
        was_there = isinstance(before, dict) and key in before
        if (was_there or _is_foreign_class(key)) and own_code.codes_of(value):
            return value
    return None


def _compare_scope(scope: _Scope) -> None:
    label, owner, members, contents = scope
    now = _members(owner)
    replaced = [name for name, value in now.items() if members.get(name, ABSENT) is not value]
    for name in {*replaced, *(members.keys() - now.keys()), *contents}:
        before, after = members.get(name, ABSENT), now.get(name, ABSENT)
        is_registry = not stacks.is_hermes_module(label) and owner is not sys and not name.startswith("_")
        if is_registry and (function := _takeover(after, contents.get(name))):
            place = own_code.definition_of(function)
            process.changed(f"patch:{label}.{name}", {"enter": None, "frames": [place] if place else None})
        elif label == LOGGER and name in contents:  # Hermes adds handlers as it goes.
            if any(each not in now[name] for each in contents[name]):
                _report(label, name, "mutate" if after is before else "assign")
        elif after is before:
            if name in contents and after != contents[name]:
                _report(label, name, "mutate", needs_import=True)
        elif _is_plugin_code(after):
            if before is not ABSENT or stacks.is_hermes_module(label):
                _report(label, name, "assign", is_sure=not _sets_itself(owner, name))
        # Hermes itself wraps `sys.stdout`, which the plugin may have swapped for a moment.
        elif before is not ABSENT and not _is_hermes_object(after):
            _report(label, name, "assign", needs_import=label != LOGGER and _sets_itself(owner, name))


def _compare(only_if_new: bool) -> None:
    global _compared
    if only_if_new and _compared == len(_scopes):
        return
    _compared = len(_scopes)
    for scope in list(_scopes.values()):
        with contextlib.suppress(RuntimeError):  # Another thread changed a table while it was compared.
            _compare_scope(scope)


def _search_the_rest() -> None:
    """Looks for the plugin's functions in the modules of Hermes's that it did not import."""
    assigned = {site.name for word in BACK_DOORS for site in sites.near(word) if site.kind == "assign"}
    for name, module in list(sys.modules.items()) if assigned else ():
        if not stacks.is_hermes_module(name) or name in _modules or _is_plugin_module(module):
            continue
        for label, owner in _parts(name, module):
            members = _members(owner)
            for key in assigned.intersection(members):
                if _is_plugin_code(members[key]):
                    _report(label, key, "assign")


def install() -> None:
    ownership.after_acting.append(lambda: _compare(only_if_new=True))
    at_exit.extend([lambda: _compare(only_if_new=False), _search_the_rest])
