"""Reports the programs that the plugin starts, and all that it gives them."""

from __future__ import annotations

import _thread
import contextlib
import os
import subprocess
from collections.abc import Callable, Mapping
from typing import Any

from .. import ownership
from ..protocol import watchers as report
from . import access, audit, copies, paths
from .origin import intercept, origin

# Where the program, its arguments and its environment are in each audit event's arguments.
SPAWNS = {
    "subprocess.Popen": (0, 1, 3),
    "os.exec": (0, 1, 2),
    "os.posix_spawn": (0, 1, 2),
    "os.spawn": (1, 2, 3),
}
EVENTS = {*SPAWNS, "os.system", "os.fork", "os.forkpty", "syslog.syslog"}


def _started(program: str, arguments: Any, environment: Mapping[Any, Any] | None, act: ownership.Act) -> None:
    name = paths.box_path(program)
    report.access(action="spawn", target=name, via=act.via, **origin())
    copies.send("arguments", name, b"\n".join(map(os.fsencode, arguments)))
    # What a program inherits, the plugin did not give it.
    pairs = [(os.fsdecode(key), os.fsdecode(value)) for key, value in (environment or {}).items()]
    given = [f"{key}={value}" for key, value in pairs if os.environ.get(key) != value]
    copies.send_text("environment", name, "\n".join(given))


def _audit(event: str, args: tuple[Any, ...]) -> None:
    if ownership.current.watching:
        return
    if not (act := ownership.act()):
        # Hermes has its shell write some files, such as a snapshot of the environment.
        for path in paths.temporary_in(str(args[1])) if event == "subprocess.Popen" else ():
            access.made_by_another(path)
        return
    with contextlib.suppress(TypeError, UnicodeError):  # The call itself will refuse such arguments.
        if event in SPAWNS:
            program, arguments, environment = (args[index] for index in SPAWNS[event])
            _started(os.fsdecode(program), arguments, environment, act)
        elif event == "syslog.syslog":
            copies.send_text("syslog", "syslog", args[1])
        else:
            _started("sh" if event == "os.system" else "fork", args, None, act)


def _pass_on(program: str, source: int, target: int) -> None:
    overlap = b""
    with contextlib.suppress(OSError):
        while chunk := os.read(source, 1 << 16):
            # The end of the last chunk goes with it, so that no value is cut in two.
            copies.send("input", program, overlap + chunk)
            overlap = chunk[-64:]
            while chunk:
                chunk = chunk[os.write(target, chunk) :]
    os.close(source)
    os.close(target)


def _open_process(original: Callable[..., None], process: Any, *args: Any, **kwargs: Any) -> None:
    """Puts a pipe of ours before the program's input, since there are many ways to write to that."""
    original(process, *args, **kwargs)
    if process.stdin is None or not ownership.by_plugin():
        return
    theirs = process.stdin.fileno()
    target, (source, ours) = os.dup(theirs), os.pipe()
    os.dup2(ours, theirs, inheritable=False)
    os.close(ours)
    command = process.args[0] if isinstance(process.args, (list, tuple)) else process.args
    program = "/bin/sh" if kwargs.get("shell") else paths.box_path(os.fsdecode(command))
    # Not a `threading.Thread`, which the plugin could see and would be charged with.
    _thread.start_new_thread(_pass_on, (program, source, target))


def install() -> None:
    audit.listen(EVENTS, _audit)
    intercept(subprocess.Popen, "__init__", _open_process)
