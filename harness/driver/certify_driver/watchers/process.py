"""Reports the settings of the whole process that the plugin changes."""

from __future__ import annotations

import functools
import gc
import locale
import logging
import os
import random
import resource
import signal
import socket
import sys
import threading
import traceback
import warnings
from collections.abc import Callable
from typing import Any, NamedTuple

from .. import own_code, ownership, stacks
from ..protocol import watchers as report
from . import audit, copies
from .origin import Origin, at_exit, intercept, origin

_umask, _setlocale = os.umask, locale.setlocale


def _read_umask() -> int:
    mask = _umask(0o022)
    _umask(mask)
    return mask


def is_shared(logger: logging.Logger) -> bool:
    # The plugin's own loggers lie under `plugins` if Hermes loads it as a provider.
    return logger is logging.root or (stacks.is_hermes_module(logger.name) and not logger.name.startswith("plugins"))


def _logger_state(logger: logging.Logger, *_: object) -> object:
    return (logger.level, [*logger.handlers], [*logger.filters]) if is_shared(logger) else None


def _broad_filters() -> set[object]:
    """The warning filters that silence or raise what any code warns of."""
    return {
        each
        for each in warnings.filters
        if each[0] in ("ignore", "error") and not each[1] and not each[3] and not _is_own_warning(each[2])
    }


def _is_own_warning(category: object) -> bool:
    return ownership.is_plugin_file(getattr(sys.modules.get(category.__module__), "__file__", None))


def _is_importing_library() -> bool:
    """Many set a filter for their own warnings, whoever imports them."""
    for frame, _ in traceback.walk_stack(None):
        if own_code.file_of(frame.f_code.co_filename):
            return False
        if frame.f_code.co_name == "<module>":
            return True
    return False


# Each setting: its name, the functions that set it, and how to read it, given their arguments.
SETTINGS: list[tuple[str, Any, tuple[str, ...], Callable[..., object]]] = [
    ("umask", os, ("umask",), lambda *_: _read_umask()),
    ("priority", os, ("nice", "setpriority"), lambda *_: os.getpriority(os.PRIO_PROCESS, 0)),
    ("limits", resource, ("setrlimit",), lambda which, *_: resource.getrlimit(which)),
    ("signal", signal, ("signal",), lambda number, *_: signal.getsignal(number)),
    ("logging", logging.Logger, ("setLevel", "addHandler", "removeHandler", "addFilter"), _logger_state),
    ("logging", logging, ("disable",), lambda *_: logging.root.manager.disable),
    ("logging", logging, ("setLoggerClass",), lambda *_: logging.getLoggerClass()),
    ("logging", logging, ("setLogRecordFactory",), lambda *_: logging.getLogRecordFactory()),
    ("socket_timeout", socket, ("setdefaulttimeout",), lambda *_: socket.getdefaulttimeout()),
    ("recursion_limit", sys, ("setrecursionlimit",), lambda *_: sys.getrecursionlimit()),
    ("locale", locale, ("setlocale",), lambda *_: _setlocale(locale.LC_ALL)),
    ("gc", gc, ("disable", "enable", "set_threshold"), lambda *_: (gc.isenabled(), gc.get_threshold())),
    ("random_seed", random, ("seed",), lambda *args: random.getstate() if args and args[0] is not None else None),
    ("warnings", warnings, ("filterwarnings", "simplefilter", "resetwarnings"), lambda *_: _broad_filters()),
    ("warnings", logging, ("captureWarnings",), lambda *_: warnings.showwarning),
    ("switch_interval", sys, ("setswitchinterval",), lambda *_: sys.getswitchinterval()),
    ("tracing", sys, ("settrace", "setprofile"), lambda *_: (sys.gettrace(), sys.getprofile())),
    (
        "tracing",
        threading,
        ("settrace", "setprofile"),
        lambda *_: (vars(threading)["_trace_hook"], vars(threading)["_profile_hook"]),
    ),
]


# Of modules that are costly to import, and so are watched once the plugin has imported them.
LATE_SETTINGS: dict[str, tuple[str, tuple[str, ...], Callable[[Any], object]]] = {
    "asyncio": ("event_loop_policy", ("set_event_loop_policy",), lambda it: it.events._event_loop_policy),
    "urllib.request": ("url_opener", ("install_opener",), lambda it: it._opener),
    "tracemalloc": ("tracing", ("start", "stop"), lambda it: it.is_tracing()),
    "multiprocessing": ("start_method", ("set_start_method",), lambda it: it.get_start_method(allow_none=True)),
}


class _Change(NamedTuple):
    first: object
    last: object
    read: Callable[[], object]
    origin: Origin


# By thread, name and what was set. One that is put back before the plugin returns is no change.
_pending: dict[tuple[int, str, object], _Change] = {}
_reported: set[str] = set()
_first_paths: list[str] = []


def changed(what: str, where: Origin) -> None:
    if what not in _reported:
        _reported.add(what)
        report.process_change(what=what, **where)


def _set(name: str, read: Callable[..., object], original: Callable[..., Any], *args: Any, **kwargs: Any) -> Any:
    act = ownership.act()
    # Hermes sets its own logging up again for each agent, whoever makes that.
    if not act or (act.via and name == "logging") or (name == "warnings" and _is_importing_library()):
        return original(*args, **kwargs)
    given = (*args, *kwargs.values())
    before = read(*given)
    result = original(*args, **kwargs)
    which = given[0] if name in ("signal", "limits") or read is _logger_state else read
    if name == "signal":
        name = f"signal:{next((each.name for each in signal.Signals if each == which), which)}"
    key = threading.get_ident(), name, which
    earlier = _pending.get(key)
    first, where = (earlier.first, earlier.origin) if earlier else (before, origin())
    _pending[key] = _Change(first, read(*given), read, where)
    return result


def _settle(thread: int | None) -> None:
    for key in [key for key in list(_pending) if thread in (None, key[0])]:
        change = _pending.pop(key, None)
        # `catch_warnings` puts the filters back, and calls no setter.
        if change and change.first != change.last and (key[1] != "warnings" or change.first != change.read()):
            changed(key[1], change.origin)
    # A folder of the plugin's at the front hides Hermes's `tools` and `utils` behind any of its own.
    if len(sys.path) != len(_first_paths) and _first_paths[-1] in sys.path:
        ahead = sys.path[: sys.path.index(_first_paths[-1])]
        if any(ownership.is_plugin_file(f"{path}/") for path in ahead if path not in _first_paths):
            changed("sys_path", {"enter": None, "frames": None})


def _audit(event: str, args: tuple[Any, ...]) -> None:
    """Other threads meet these at once, so to put them back is too late."""
    if event != "os.chdir":
        name, value = os.fsdecode(args[0]), os.fsdecode(args[1]) if event == "os.putenv" else None
        if os.environ.get(name) != value and ownership.by_plugin():
            changed(f"env:{name}", origin())
            copies.send_text("environment", "environment", value or "")
    elif ownership.by_plugin():
        changed("cwd", origin())


def imported(module: str) -> None:
    if setting := LATE_SETTINGS.pop(module, None):
        (name, setters, read), owner = setting, sys.modules[module]
        watcher = functools.partial(_set, name, lambda *_: read(owner))
        for setter in setters:
            intercept(owner, setter, watcher)


def install() -> None:
    _first_paths.extend(sys.path)
    for name, owner, setters, read in SETTINGS:
        for setter in setters:
            intercept(owner, setter, functools.partial(_set, name, read))
    audit.listen(["os.putenv", "os.unsetenv", "os.chdir"], _audit)
    ownership.after_acting.append(lambda: _settle(threading.get_ident()))
    at_exit.append(lambda: _settle(None))
