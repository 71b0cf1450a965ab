"""Sees the plugin's own lines run, on any thread, and reports each the first time."""

from __future__ import annotations

import atexit
import contextlib
import contextvars
import functools
import os
import sys
import time
from collections import deque
from collections.abc import Callable
from importlib.machinery import SourceFileLoader
from types import CodeType, FrameType

from . import own_code, probes
from .protocol import callbacks as report
from .protocol.child import Setup

# While a callback is called: a list that gets the frame of its outermost function.
callback_frame: contextvars.ContextVar[list[FrameType] | None] = contextvars.ContextVar("frame", default=None)


class Line:
    """The probe of one line. Finalisers reach it while the interpreter ends, so it then needs no global."""

    __slots__ = ("armed", "begins_callback", "file", "has_run", "number", "reached_at")
    listener: Callable[[Line], None] | None = None
    clock = time.monotonic
    unreported: deque[Line] = deque()

    def __init__(self, file: str, number: int) -> None:
        self.file, self.number = file, number
        self.armed = True
        self.reached_at = 0.0
        self.has_run = self.begins_callback = False

    def reach(self) -> None:
        if not self.has_run:
            self.has_run = True
            self.reached_at = type(self).clock()
            self.unreported.append(self)
        if self.begins_callback and (wanted := callback_frame.get()) == []:
            wanted.append(sys._getframe(1))
        if listener := type(self).listener:
            listener(self)
        elif not self.begins_callback:
            self.armed = False
            if type(self).listener:  # It was set meanwhile.
                self.armed = True


_lines: dict[tuple[str, int], Line] = {}


def listen(listener: Callable[[Line], None] | None) -> None:
    """Calls `listener` before every line, on the thread that is about to run it."""
    Line.listener = listener
    for line in list(_lines.values()) if listener else ():
        line.armed = True


def note_returns_of(callback: object) -> None:
    for code in own_code.codes_of(callback):
        own = [constant for constant in code.co_consts if isinstance(constant, Line)]
        if first := min(own, key=lambda line: line.number, default=None):
            first.begins_callback = first.armed = True


def _slowest(lines: list[Line]) -> report.SlowLine:
    ends = [*(line.reached_at for line in lines[1:]), Line.clock()]
    line, end = max(zip(lines, ends), key=lambda pair: pair[1] - pair[0].reached_at)
    return {"file": line.file, "line": line.number, "ms": round((end - line.reached_at) * 1000)}


def flush() -> None:
    lines: list[Line] = []
    with contextlib.suppress(IndexError):  # Another thread took the last.
        while Line.unreported:
            lines.append(Line.unreported.popleft())
    ran: dict[str, list[int]] = {}
    for line in lines:
        ran.setdefault(line.file, []).append(line.number)
    if lines:
        report.lines(ran=ran, slowest=_slowest(lines))


@functools.cache
def _compile(source: bytes, path: str, file: str) -> CodeType:
    numbers = set()

    def probe_at(number: int) -> Line:
        numbers.add(number)
        return _lines.setdefault((file, number), Line(file, number))

    code = probes.compile_with_probes(source, path, probe_at)
    report.source(file=file, lines=sorted(numbers))
    return code


def install(setup: Setup) -> None:
    if not setup["pluginRoots"]:
        return
    own_code.install(setup)
    plain_code, plain_exit = SourceFileLoader.get_code, os._exit

    def get_code(self: SourceFileLoader, fullname: str) -> CodeType | None:
        path = os.fspath(self.get_filename(fullname))
        if file := own_code.file_of(path):
            try:
                return _compile(self.get_data(path), path, file)
            except (SyntaxError, ValueError, RecursionError):  # The plugin gets Python's own answer.
                pass
        return plain_code(self, fullname)

    @functools.wraps(plain_exit)
    def leave(status: int) -> None:
        try:
            flush()
        finally:
            plain_exit(status)

    SourceFileLoader.get_code = get_code  # type: ignore[assignment,method-assign]
    os._exit = leave  # type: ignore[assignment]
    atexit.register(flush)  # Before any of the plugin's, so that it runs after them.
