"""Python's last work at exit, which is to free all objects. A plugin may count on that to flush or close something.

To free what a fork has inherited copies nearly all of its memory, which costs a third of a short scenario. So it is
skipped where it would do nothing for the plugin.
"""

from __future__ import annotations

import contextlib
import gc
import io
import os
import socket
import sys
import weakref
from collections.abc import Callable
from importlib.machinery import ExtensionFileLoader, ModuleSpec
from types import GeneratorType

from . import ownership, stacks
from .watchers import open_files

_imported_in = os.getpid()
_may_skip = False
# What a fork has inherited is never collected, so a cycle through it must be broken by hand.
releases: list[Callable[[], None]] = []


def _acts_when_freed(each: object) -> bool:
    kind = type(each)
    if issubclass(kind, type):
        return "__del__" in vars(each)
    if kind is ModuleSpec:  # What native code does then cannot be seen. Of Python's own, only dbm holds data back.
        name = vars(each)["name"]
        is_native = isinstance(vars(each)["loader"], ExtensionFileLoader)
        return is_native and ("dbm" in name or name not in getattr(sys, "stdlib_module_names", ()))
    if issubclass(kind, weakref.ref):
        callback = getattr(each, "__callback__", None)
        return bool(callback) and any(ownership.is_plugin_file(code.co_filename) for code in stacks.codes_of(callback))
    if not hasattr(kind, "__del__") or kind is socket.socket or stacks.is_hermes_module(kind.__module__):
        return False
    if isinstance(each, GeneratorType):
        return each.gi_frame is not None and not stacks.is_driver(each.gi_frame)
    if isinstance(each, (io.FileIO, io.BufferedReader, io.BufferedWriter, io.TextIOWrapper, io.BytesIO, io.StringIO)):
        return not each.closed and each.writable()
    return True


def may_be_skipped() -> None:
    """For a process that is about to exit with code 0."""
    global _may_skip
    _may_skip = os.getpid() != _imported_in


def _exit_if_idle() -> None:
    """The collector lists only what was made since the fork."""
    with contextlib.suppress(Exception):  # An object that cannot say, or a stream that is broken.
        if not open_files.held_connections() and not any(map(_acts_when_freed, gc.get_objects())):
            sys.stdout.flush()
            sys.stderr.flush()
            os._exit(0)


def begin() -> None:
    """To be called after every other exit handler."""
    if _may_skip:
        _exit_if_idle()
        for release in releases:
            release()
    # The driver's threads keep Hermes's globals alive, and so the callbacks. But Python empties a held module.
    vars(sys)["certify_held"] = [module for name, module in sys.modules.copy().items() if stacks.is_hermes_module(name)]
