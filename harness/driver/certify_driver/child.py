"""One scenario's process: sets up the watchers and a host, then obeys commands."""

from __future__ import annotations

import contextlib
import importlib
import queue
import random
import site
import sys
import tempfile
import threading
from collections.abc import Iterator
from typing import Any

from . import access, channel, imports, network, ownership

# Loading may set signal handlers, and an entry point does.
MAIN_THREAD_COMMANDS = {"boot", "entry", "exit"}
# These never block, and must take effect before the next command.
IMMEDIATE_COMMANDS = {"hold", "release", "begin", "end"}


def host_module(name: str) -> Any:
    return importlib.import_module(f"{__package__}.{name}_host")


def _obey(host: object, command: dict[str, Any]) -> None:
    try:
        reply = {"value": getattr(host, command["op"])(**command["args"])}
    except BaseException as error:
        if isinstance(error, SystemExit) and command["op"] == "entry":
            raise
        reply = {"error": f"{type(error).__name__}: {error}"}
    channel.send({"reply": command["id"], **reply})


def _read(host: object, commands: Iterator[dict[str, Any]], main: queue.SimpleQueue[dict[str, Any]]) -> None:
    for command in commands:
        if command["op"] in MAIN_THREAD_COMMANDS:
            main.put(command)
        elif command["op"] in IMMEDIATE_COMMANDS:
            _obey(host, command)
        else:
            name = command.get("thread", "certify-command")
            with contextlib.suppress(RuntimeError):  # The interpreter is ending.
                threading.Thread(target=_obey, args=(host, command), name=name, daemon=True).start()


def run(descriptor: int) -> None:
    commands = channel.connect(descriptor)
    setup = next(commands)
    random.seed()
    tempfile.tempdir = None
    sys.stdout.reconfigure(line_buffering=True)  # type: ignore[union-attr]
    network.allowed_ports.add(setup["port"])
    network.install()
    if setup["subjectRoots"]:
        ownership.install(setup["subjectRoots"])
        access.install(setup["box"], setup["spills"])
        imports.install()
    if setup.get("packagesDir"):
        site.addsitedir(setup["packagesDir"])
    host = host_module(setup["host"]).create(setup)
    main: queue.SimpleQueue[dict[str, Any]] = queue.SimpleQueue()
    threading.Thread(target=_read, args=(host, commands, main), name="certify-commands", daemon=True).start()
    while (command := main.get())["op"] != "exit":
        _obey(host, command)
