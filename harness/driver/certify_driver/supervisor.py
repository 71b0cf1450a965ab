"""Keeps one box and one warm interpreter, and starts a process in them for each scenario."""

from __future__ import annotations

import contextlib
import gc
import json
import os
import signal
import socket
import sys
import threading
import time
from typing import Any, NamedTuple

from . import clocks, commands, processes, relay
from .box import Box
from .hermes import warmth
from .protocol import box as box_protocol
from .protocol import supervisor as protocol

MAX_BOX_FILES = 50_000
MAX_BOX_BYTES = 1 << 30


class Process(NamedTuple):
    pid: int
    stopwatch: clocks.Stopwatch


class Supervisor:
    def __init__(self, scratch: str, script: str) -> None:
        self._scratch = scratch
        self._script = script
        self._box = Box(scratch)
        self._relay = relay.Relay()
        self._listener = socket.create_server(("127.0.0.1", 0), backlog=128)
        self._next_channel = relay.FIRST_CONNECTION
        self._base_environment = dict(os.environ)
        self._imported_environment: dict[str, str] = {}
        self._wake, self._waker = os.pipe()
        self._running: dict[int, Process] = {}
        self._groups: list[int] = []
        self._overfull = False
        self._measure_at = 0.0
        self._control: int | None = None

    def serve(self) -> tuple[int, int]:
        """Returns only in a forked child, with the descriptors of its control socket and of what wakes this process."""
        protocol.offer(self)
        box_protocol.offer(self._box)
        os.umask(0o022)
        processes.adopt_orphans()
        os.set_blocking(self._waker, False)
        signal.set_wakeup_fd(self._waker)
        signal.signal(signal.SIGCHLD, lambda *_: None)
        signal.signal(signal.SIGTERM, lambda *_: self._end())
        with contextlib.suppress(EOFError, BrokenPipeError):
            while self._control is None:
                self._step()
            return self._control, self._waker
        self._end()
        raise AssertionError

    def _end(self) -> None:
        self.kill()
        processes.kill_strays(self._groups)
        self._box.remove()
        os._exit(0)

    def _step(self) -> None:
        ready = self._relay.wait([self._listener.fileno(), self._wake], 1.0)
        if self._listener.fileno() in ready:
            connection = self._listener.accept()[0]
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            self._relay.attach(self._next_channel, connection.detach())
            self._next_channel += 1
        if self._wake in ready:
            causes = os.read(self._wake, 4096)
            self._relay.forward_replies()
            if any(causes):  # A reply writes 0, and a signal its number.
                self._reap()
        if self._running and time.monotonic() > self._measure_at:
            self._measure()
        if self._relay.input in ready:
            for frame in self._relay.receive():
                command = json.loads(frame)
                try:
                    reply = {"value": commands.offered[command["op"]].obey(command["args"])}
                except Exception as error:
                    reply = {"error": commands.error_text(error)}
                if self._control is not None:
                    return
                self._report({"reply": command["id"], **reply})

    def _reap(self) -> None:
        """Orphans too, as init would. Hermes waits 3 s for a group that it has killed while a zombie is in it."""
        with contextlib.suppress(ChildProcessError):
            while (ended := os.waitpid(-1, os.WNOHANG))[0]:
                slots = {process.pid: slot for slot, process in self._running.items()}
                if ended[0] in slots:
                    self._ended(slots[ended[0]], os.waitstatus_to_exitcode(ended[1]))

    def _report(self, message: dict[str, Any]) -> None:
        self._relay.send(relay.SUPERVISOR, json.dumps(message).encode())

    def _ended(self, slot: int, code: int) -> None:
        """Strays and connections cannot be told apart by process, so they stay until the last one has ended."""
        del self._running[slot]
        strays, channels = 0, list(relay.streams(slot))
        if not self._running:
            strays, channels = processes.kill_strays(self._groups), list(self._relay.channels)
            self._groups.clear()
        for channel in channels:
            self._relay.drain(channel)
            if channel in self._relay.channels:
                self._relay.detach(channel)
        ending = {"code": code, "strays": strays, "listed": processes.can_list(), "overfull": self._overfull}
        self._report({"slot": slot, "exit": ending})

    def _measure(self) -> None:
        self._overfull = self._box.exceeds(MAX_BOX_FILES, MAX_BOX_BYTES)
        self._measure_at = time.monotonic() + 1
        for slot, process in self._running.items():
            self._report({"slot": slot, "starvedMs": process.stopwatch.lap()[1] * 1000})
        if self._overfull:
            self.kill()

    def _enter(self, environment: dict[str, str]) -> None:
        os.environ.clear()
        os.environ.update({**self._base_environment, **self._imported_environment, **environment})
        processes.avoid_system_proxies()
        os.chdir(self._box.path("work"))

    def hello(self) -> protocol.Greeting:
        return {"root": self._box.root, "port": self._listener.getsockname()[1]}

    def warm(self, host: str, depth: str, environment: dict[str, str]) -> bool:
        self._enter(environment)
        before = dict(os.environ)
        gc.disable()
        try:
            if host == "hermes":
                warmth.preload(depth)
        finally:
            gc.freeze()
            gc.enable()
            os.chdir(self._scratch)
        self._imported_environment.update(os.environ.items() - before.items())
        return threading.active_count() == 1

    def start(self, slot: int, environment: dict[str, str], cold: bool) -> None:
        ours, theirs = (end.detach() for end in socket.socketpair())
        control, stdout, stderr = relay.streams(slot)
        pipes = {stdout: os.pipe(), stderr: os.pipe()}
        self._relay.attach(control, ours)
        for channel, (reader, _) in pipes.items():
            self._relay.attach(channel, reader)
        sys.stdout.flush()
        self._overfull, self._measure_at = False, time.monotonic() + 1
        if pid := os.fork():
            self._running[slot] = Process(pid, clocks.Stopwatch(pid))
            self._groups.append(pid)
            for descriptor in (theirs, *(writer for _, writer in pipes.values())):
                os.close(descriptor)
            return
        self._control = theirs
        signal.set_wakeup_fd(-1)
        signal.signal(signal.SIGCHLD, signal.SIG_DFL)
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
        processes.confine()
        self._relay.close()
        self._listener.close()
        os.dup2(pipes[stdout][1], 1)
        os.dup2(pipes[stderr][1], 2)
        for descriptor in (self._wake, *(writer for _, writer in pipes.values())):
            os.close(descriptor)
        if cold:
            self._imported_environment = {}
        self._enter(environment)
        if cold:
            for descriptor in (theirs, self._waker):
                os.set_inheritable(descriptor, True)
            os.execv(sys.executable, [sys.executable, "-I", self._script, "--child", str(theirs), str(self._waker)])

    def kill(self, slot: int | None = None) -> None:
        for each, process in self._running.items():
            if slot in (None, each):
                os.kill(process.pid, signal.SIGKILL)

    def pad(self, path: str, size: int) -> None:
        *lines, rest = self._box.read(path, size).split(b"\n")
        missing = size - os.path.getsize(self._box.path(path))
        if lines and missing > 0:
            ending = b" " * -(-missing // len(lines)) + b"\n"
            with open(self._box.path(path), "wb") as file:
                file.writelines([*(line + ending for line in lines), rest])

    def fetch(self, paths: list[str], limit: int) -> list[bool]:
        found = []
        for path in paths:
            try:
                self._relay.send(relay.FILE, self._box.read(path, limit))
                found.append(True)
            except (OSError, ValueError):
                found.append(False)
        return found
