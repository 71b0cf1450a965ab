"""Names places in the plugin's own code, which leaves out the packages that it depends on."""

from __future__ import annotations

import functools
import importlib.metadata
import inspect
import itertools
import os
import sys
import traceback
from collections.abc import Iterable
from types import CodeType, FrameType, ModuleType

from . import ownership
from .protocol.callbacks import Frame
from .protocol.child import Setup

MAX_FRAMES = 8
MAX_WRAPPINGS = 16

_folders: list[str] = []
_packaged: dict[str, str] = {}
_last_before = ""


def install(setup: Setup) -> None:
    global _last_before
    _last_before = next(reversed(sys.modules))
    packages = setup["packagesDir"]
    _folders.extend(f"{root}/" for root in setup["pluginRoots"] if root != packages)
    if not packages or any(map(os.path.isdir, _folders)):
        return
    for distribution in importlib.metadata.distributions(path=[packages]):
        names = [entry.name for entry in distribution.entry_points if entry.group.startswith("hermes_agent.")]
        if ownership.SUBJECT in map(setup["roles"].get, names):
            _packaged.update({os.path.join(packages, file): str(file) for file in distribution.files or ()})


def file_of(path: str) -> str | None:
    """A path as it is within the plugin, if the file is the plugin's own."""
    for folder in _folders:
        if path.startswith(folder):
            return os.path.normpath(path[len(folder) :])
    return _packaged.get(path)


def modules() -> dict[str, ModuleType]:
    """By path. After a fork, to touch a module copies its pages. So this looks only at those that have come since."""
    found = {}
    for name in itertools.takewhile(lambda name: name != _last_before, reversed(list(sys.modules))):
        module = sys.modules.get(name)
        path = vars(module).get("__file__") if type(module) is ModuleType else None
        if module and isinstance(path, str) and file_of(path):
            found[path] = module
    return found


def files() -> dict[str, str]:
    return {path: file_of(path) or path for path in modules()}


def _own(places: Iterable[tuple[CodeType, int]]) -> list[Frame]:
    frames: list[Frame] = [
        {"file": file, "line": line or code.co_firstlineno, "name": code.co_name}
        for code, line in places
        if (file := file_of(code.co_filename))
    ]
    return frames if len(frames) <= MAX_FRAMES else [frames[0], *frames[1 - MAX_FRAMES :]]


def frames_of(innermost: FrameType | None) -> list[Frame]:
    """The plugin's frames on a stack, outermost first."""
    stack = [(frame.f_code, line) for frame, line in traceback.walk_stack(innermost)] if innermost else []
    return _own(reversed(stack))


def frames_of_error(error: BaseException) -> list[Frame]:
    return _own((frame.f_code, line) for frame, line in traceback.walk_tb(error.__traceback__))


def place_of(frame: FrameType) -> list[Frame]:
    """Where a frame is, or where it ended."""
    return _own([(frame.f_code, frame.f_lineno)])


def codes_of(callback: object) -> list[CodeType]:
    """The plugin's own functions behind a callable, outermost first."""
    codes = []
    for _ in range(MAX_WRAPPINGS):
        if isinstance(callback, functools.partial):
            callback = callback.func
        elif inspect.ismethod(callback):
            callback = callback.__func__
        elif inspect.isfunction(callback):
            codes.append(callback.__code__)
            callback = vars(callback).get("__wrapped__")
        elif callable(callback):
            callback = inspect.getattr_static(callback, "__wrapped__", type(callback).__call__)
    return [code for code in codes if file_of(code.co_filename)]


def definition_of(callback: object) -> Frame | None:
    return next(iter(_own((code, code.co_firstlineno) for code in reversed(codes_of(callback)))), None)
