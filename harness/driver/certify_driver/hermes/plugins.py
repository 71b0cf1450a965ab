"""Watches Hermes's plugin manager: loads, registrations and dispatches."""

from __future__ import annotations

import contextlib
import functools
import inspect
import os
import sys
import weakref
from collections.abc import Iterator
from typing import Any

from .. import own_code, ownership, teardown
from ..protocol import callbacks as callbacks_report
from ..protocol import calls as calls_report
from ..protocol import host as report
from ..protocol import isolation as isolation_report
from ..watch import Callback, Watch
from . import kinds, logs
from .internals import AfterImport, around, has, member, need

PLUGINS = "hermes_cli.plugins"
# Each dispatcher, with its table of callbacks. Only the first is on every pin.
DISPATCHERS = {"invoke_hook": "_hooks", "invoke_middleware": "_middleware"}
OWN_LOADERS = ("exclusive", "model-provider")


@functools.cache
def middleware() -> list[str]:
    return sorted(need(f"{PLUGINS}:VALID_MIDDLEWARE")) if has(f"{PLUGINS}:VALID_MIDDLEWARE") else []


def _name_in(call: inspect.BoundArguments) -> str:
    """A registration's first argument is its name, or an object that has one."""
    first = [*call.arguments.values(), None][1]
    with contextlib.suppress(Exception):
        name = first if isinstance(first, str) else getattr(first, "name", None) or getattr(first, "prefix", None)
        return name if isinstance(name, str) else ""
    return ""


def _with_advice(error: str | None, manifest: Any) -> str | None:
    module, _, member = str(getattr(manifest, "path", "")).partition(":")
    if error and "register" in error and member and getattr(manifest, "source", "") == "entrypoint":
        return f"{error} in {module}:{member}. The entry point must name the module that has it: {module}"
    return error


class Plugins:
    def __init__(self, watch: Watch, roles: dict[str, str]) -> None:
        self._watch, self._roles = watch, roles
        self._managers: weakref.WeakValueDictionary[int, Any] = weakref.WeakValueDictionary()
        # Of the plugin under test.
        self.tools: set[str] = set()
        self.passed_over = False
        self._taken: set[tuple[str, str]] = set()  # By earlier loads.
        self._taken_now: set[tuple[str, str]] = set()
        AfterImport(PLUGINS, self._patch)
        teardown.releases.append(self._release)

    def _tables(self) -> list[dict[str, list[object]]]:
        return [getattr(each, name, {}) for each in list(self._managers.values()) for name in DISPATCHERS.values()]

    def _release(self) -> None:
        for table in self._tables():
            table.clear()

    def callbacks(self) -> Iterator[tuple[str, object]]:
        for table in self._tables():
            yield from ((hook, callback) for hook, callbacks in list(table.items()) for callback in callbacks)

    def begin_load(self) -> None:
        """What earlier loads registered may now be registered again."""
        self._taken |= self._taken_now

    def _role(self, manifest: Any) -> str | None:
        if getattr(manifest, "source", "") == "bundled":  # It only has the same name.
            return None
        return self._roles.get(manifest.name) or self._roles.get(getattr(manifest, "key", ""))

    def _patch(self, _: Any) -> None:
        manager, context = need(f"{PLUGINS}:PluginManager"), need(f"{PLUGINS}:PluginContext")
        for name, table in DISPATCHERS.items():
            if name == "invoke_hook" or hasattr(manager, name):
                around(manager, name, functools.partial(self._dispatch, table))
        if hasattr(manager, "ainvoke_hook"):
            around(manager, "ainvoke_hook", self._dispatch_async)
        around(manager, "_load_plugin", self._load)
        around(manager, "discover_and_load", self._discover)
        need(f"{PLUGINS}:PluginContext.register_hook")
        for name in dir(context):
            if name.startswith("register_") or name == "on_unload":
                around(context, name, functools.partial(self._register, name.removeprefix("register_")))
        report.host(
            version=need("hermes_cli:__version__"),
            hooks=sorted(need(f"{PLUGINS}:VALID_HOOKS")),
            middleware=middleware(),
            can_unload=hasattr(manager, "unload"),
            pid=os.getpid(),
        )

    def _dispatch(self, table: str, original: Callback, manager: Any, /, *args: Any, **payload: Any) -> Any:
        if len(args) != 1:
            return original(manager, *args, **payload)
        with self._watch.dispatching(args[0], payload, member(manager, table).get(args[0], [])):
            return original(manager, *args, **payload)

    async def _dispatch_async(self, original: Callback, manager: Any, /, *args: Any, **payload: Any) -> Any:
        if len(args) != 1:
            return await original(manager, *args, **payload)
        with self._watch.dispatching(args[0], payload, member(manager, "_hooks").get(args[0], [])):
            return await original(manager, *args, **payload)

    def _discover(self, original: Callback, manager: Any, /, *args: Any, **kwargs: Any) -> Any:
        result = original(manager, *args, **kwargs)
        for loaded in [] if self.passed_over else list(member(manager, "_plugins").values()):
            kind = getattr(loaded.manifest, "kind", "")
            if self._role(loaded.manifest) == ownership.SUBJECT and kind in OWN_LOADERS:
                self.passed_over = True
                calls_report.passed_over(plugin=ownership.SUBJECT, kind=kind)
        return result

    def _load(self, original: Callback, manager: Any, manifest: Any, /, *args: Any, **kwargs: Any) -> Any:
        role = self._role(manifest)
        if role is None:
            return original(manager, manifest, *args, **kwargs)
        self._managers[id(manager)] = manager
        self.begin_load()
        if hasattr(manager, "_runs_in_plugin_host") and manager._runs_in_plugin_host(manifest):
            isolation_report.out_of_process(plugin=role)
        with self._watch.loading(role):
            result = original(manager, manifest, *args, **kwargs)
        loaded = member(manager, "_plugins")[getattr(manifest, "key", "") or manifest.name]
        report.load(
            plugin=role,
            profile=self._watch.profile(),
            error=_with_advice(member(loaded, "error"), manifest),
            frames=logs.take_frames(),
        )
        return result

    def _register(self, kind: str, original: Callback, context: Any, /, *args: Any, **kwargs: Any) -> Any:
        """Hermes gets the plugin's own arguments, and so refuses what it would refuse unwatched."""
        role = self._role(member(context, "manifest"))
        try:
            call = inspect.signature(original).bind(context, *args, **kwargs)
        except TypeError:
            role = None
        if role is None:
            return original(context, *args, **kwargs)
        if kind in ("hook", "middleware"):
            return self._listen(role, kind, original, call)
        if role != ownership.SUBJECT:
            return original(context, *args, **kwargs)
        registration = kinds.Registration(kind, _name_in(call), context, call.arguments)
        handler = call.arguments.get("handler")
        if kind in kinds.before:
            kinds.before[kind](registration)
        with logs.listening() as warnings:
            result = original(*call.args, **call.kwargs)
        if not warnings and kind in kinds.after:
            kinds.after[kind](registration)
        # Hermes keeps some registries over a reload, and then refuses what it still has.
        refused = None if (kind, registration.name) in self._taken else next(iter(warnings), None)
        if refused is None:
            self._taken_now.add((kind, registration.name))
        self.registered(kind, registration.name, registration.detail, refused, handler)
        return result

    def _listen(self, role: str, kind: str, original: Callback, call: inspect.BoundArguments) -> Any:
        (_, name), (parameter, callback) = list(call.arguments.items())[1:3]
        if isinstance(name, str) and callable(callback):
            call.arguments[parameter] = self._watch.wrap(role, name, callback)
        with logs.listening():  # Hermes warns of a name that it does not know, which the `host` event shows too.
            result = original(*call.args, **call.kwargs)
        self._watch.registered(role, kind, name, callback)
        return result

    def registered(
        self,
        kind: str,
        name: str,
        detail: dict[str, Any] | None = None,
        refused: str | None = None,
        handler: object = None,
    ) -> None:
        """Adds to the inventory of the plugin under test."""
        if kind == "tool" and refused is None:
            self.tools.add(name)
        report.register(
            plugin=ownership.SUBJECT,
            profile=self._watch.profile(),
            kind=kind,
            name=name,
            required=[],
            accepts=None,
            detail=detail or None,
            refused=refused,
        )
        callbacks_report.register_place(
            kind=kind, name=name, frames=own_code.frames_of(sys._getframe()), defined=own_code.definition_of(handler)
        )
