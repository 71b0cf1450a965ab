"""Gives each command to the thread that it must run on, and sends its reply."""

from __future__ import annotations

import contextlib
import os
import queue
import threading
import traceback
from collections.abc import Callable, Iterator
from typing import Optional

from . import channel, commands, own_code
from .commands import Request
from .protocol import child

MAIN_THREAD = "MainThread"
DEALER, UNNAMED = "certify-commands", "certify-command"
# Each thread's stack counts against the memory limit.
MAX_LANES = 32
DRIVER = os.path.dirname(__file__)

Lane = queue.SimpleQueue[Optional[Request]]


def obey(request: Request) -> None:
    try:
        reply = {"value": commands.offered[request["op"]].obey(request["args"])}
    except BaseException as error:
        if isinstance(error, SystemExit) and commands.offered[request["op"]].runs == "main":
            raise
        # An error that the driver's own line raised is no doing of Hermes or of the plugin.
        place = traceback.extract_tb(error.__traceback__)[-1]
        if place.filename.startswith(DRIVER) and isinstance(error, (TypeError, AttributeError, LookupError)):
            child.misfit(what=f"{commands.error_text(error)}, in {place.name}()")
        elif frames := own_code.frames_of_error(error):
            child.uncaught(error=commands.error_text(error), frames=frames)
        reply = {"error": commands.error_text(error)}
    if request["id"] is not None:
        channel.reply({"reply": request["id"], **reply})


def is_obeying() -> bool:
    """Whether this thread is the driver's own, and stands for none of Hermes's."""
    return threading.current_thread().name in (DEALER, UNNAMED)


def _serve(lane: Lane) -> None:
    while request := lane.get():
        obey(request)


def _start(name: str, target: Callable[..., None], *args: object) -> None:
    with contextlib.suppress(RuntimeError):  # The interpreter is ending.
        threading.Thread(target=target, args=args, name=name, daemon=True).start()


def _deal(requests: Iterator[Request], main: Lane) -> None:
    """Requests that name a thread run on it, one after another. Any other gets a new thread."""
    lanes = {MAIN_THREAD: main}
    for request in requests:
        command = commands.offered.get(request["op"])
        name = MAIN_THREAD if command and command.runs == "main" else request["thread"]
        if not command or command.runs == "at-once":
            obey(request)
        elif name is None:
            _start(UNNAMED, obey, request)
        else:
            if name not in lanes:
                if len(lanes) > MAX_LANES:  # The oldest ends once its work is done.
                    lanes.pop(next(each for each in lanes if each != MAIN_THREAD)).put(None)
                lanes[name] = Lane()
                _start(name, _serve, lanes[name])
            lanes[name].put(request)


def serve(requests: Iterator[Request]) -> None:
    """Never returns: the process ends by a command."""
    main = Lane()
    _start(DEALER, _deal, requests, main)
    _serve(main)
