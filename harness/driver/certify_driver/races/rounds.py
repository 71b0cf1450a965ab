"""Plays one round at a time, move by move."""

from __future__ import annotations

import sys
import threading
import time
from collections.abc import Callable
from typing import Literal

from .. import lines, own_code, ownership
from ..host import Host
from ..protocol import races as protocol
from ..protocol.races import Ending, Leg, Move, Party, Stack
from . import runners
from .parties import Parties
from .runners import OwnThreads, Runner
from .stillness import Stillness, waits_for_lock

OWN_THREADS = "threads"
FIRST_POLL_SECONDS = 0.001
LAST_POLL_SECONDS = 0.01


def _wait(until: threading.Event, gives_up: Callable[[], bool], pause: float = FIRST_POLL_SECONDS) -> bool:
    while not until.wait(pause):
        if gives_up():
            return until.is_set()
        pause = min(pause * 1.5, LAST_POLL_SECONDS)
    return True


def _own_threads() -> list[threading.Thread]:
    return [thread for thread in threading.enumerate() if thread in ownership.threads]


class Rounds:
    def __init__(self, host: Host) -> None:
        self._parties = Parties(host)
        self._waiting: dict[str, Party] = {}
        self._runners: dict[str, Runner] = {}
        self._own = OwnThreads(OWN_THREADS, None)
        self._moves_own = False
        self._finishing = threading.Event()

    def _reach(self, line: lines.Line) -> None:
        runner = runners.current.get()
        if (runner or self._moves_own) and threading.current_thread() in ownership.threads:
            runner = self._own
        if runner and not runner.ended:
            runner.reach(line)

    def begin(self, *, parties: list[Party], moves: list[Move]) -> list[Leg]:
        self._waiting = {party["name"]: party for party in parties}
        self._runners = {name: Runner(name) for name in self._waiting}
        stops = [move.get("stop") for move in moves if move["party"] == OWN_THREADS]
        self._own, self._moves_own = OwnThreads(OWN_THREADS, next(iter(stops), None)), bool(stops)
        self._finishing = threading.Event()
        lines.listen(self._reach)
        return [self._await_own(move) if move["party"] == OWN_THREADS else self._move(move) for move in moves]

    def _resume(self, runner: Runner, stop: protocol.Stop | None = None) -> None:
        runner.resume(stop)
        if runner.name in self._waiting:
            self._parties.start(self._waiting.pop(runner.name), runner)

    def _move(self, move: Move) -> Leg:
        runner, stillness = self._runners[move["party"]], Stillness()
        outcome: Literal["stopped", "ended", "blocked"] = "ended"
        if runner.ended:
            return {"party": runner.name, "outcome": outcome, "visit": None, "lines": 0}
        self._resume(runner, move.get("stop"))
        halted = _wait(runner.halted, lambda: runner.ended or stillness.is_blocked(runner.thread))
        if not halted and not runner.ended:
            runner.suspend()
            outcome = "blocked"
        elif not runner.ended:
            outcome = "stopped"
        return {"party": runner.name, "outcome": outcome, "visit": runner.visit, "lines": runner.lines}

    def _await_own(self, move: Move) -> Leg:
        """Waits for a thread to reach the stop or, with no stop, to run a line. Then for the threads to rest."""
        own, stillness = self._own, Stillness()
        before, deadline = own.lines, time.monotonic() + move.get("waitMs", 0) / 1000

        def have_rested() -> bool:
            due = time.monotonic() >= deadline or ("stop" not in move and own.lines > before)
            threads = _own_threads()
            return not threads or (due and (stillness.are_asleep(threads) or stillness.are_spinning()))

        stopped = own.halted.is_set() or (not have_rested() and _wait(own.halted, have_rested))
        ran = "stop" not in move and own.lines > 0
        outcome: Literal["stopped", "ended", "idle"] = "stopped" if stopped else "ended" if ran else "idle"
        return {"party": OWN_THREADS, "outcome": outcome, "visit": own.visit, "lines": own.lines}

    def blocked(self, *, thread: str) -> None:
        stillness = Stillness()

        def is_blocked() -> bool:
            nonlocal stillness
            for each in threading.enumerate():
                if each.name == thread and own_code.frames_of(sys._current_frames().get(each.ident or 0)):
                    return stillness.is_blocked(each)
            stillness = Stillness()
            return False

        _wait(self._finishing, is_blocked)

    def finish(self, *, order: list[str], deadlock_ms: float) -> Ending:
        self._finishing.set()
        self._own.release()
        legs = [self._move({"party": name}) for name in order if not self._runners[name].ended]
        left = [runner for runner in self._runners.values() if not runner.ended]
        for runner in left:
            self._resume(runner)
        return self._ending(legs, deadlocked=not all(self._ends(runner, deadlock_ms) for runner in left))

    def walk(self, *, parties: list[Party], deadlock_ms: float) -> Ending:
        for party in parties:
            self.begin(parties=[party], moves=[])
            runner = self._runners[party["name"]]
            self._resume(runner)
            if not self._ends(runner, deadlock_ms):
                return self._ending([], deadlocked=True)
        return self._ending([], deadlocked=False)

    def play(
        self, *, before: list[Party], parties: list[Party], moves: list[Move], order: list[str], deadlock_ms: float
    ) -> Ending:
        walked = self.walk(parties=before, deadlock_ms=deadlock_ms)
        if walked["deadlock"]:
            return walked
        legs = self.begin(parties=parties, moves=moves)
        ending = self.finish(order=order, deadlock_ms=deadlock_ms)
        return {**ending, "legs": legs + ending["legs"]}

    def _ending(self, legs: list[Leg], deadlocked: bool) -> Ending:
        lines.listen(None)
        if self._parties.failure:
            raise self._parties.failure
        visits, self._parties.visits = self._parties.visits, {}
        answers, self._parties.answers = self._parties.answers, {}
        return {"legs": legs, "visits": visits, "answers": answers, "deadlock": self._stacks() if deadlocked else []}

    def _ends(self, runner: Runner, patience_ms: float) -> bool:
        stillness, since, progress = Stillness(), time.monotonic(), 0

        def is_deadlocked() -> bool:
            nonlocal since, progress
            threads = [each.thread for each in self._runners.values() if not each.ended]
            before, progress = progress, sum(each.lines for each in self._runners.values())
            if progress != before or not stillness.are_asleep(threads) or not all(map(waits_for_lock, threads)):
                since = time.monotonic()
            return runner.ended or time.monotonic() - since > patience_ms / 1000

        _wait(runner.halted, is_deadlocked, LAST_POLL_SECONDS)
        return runner.ended

    def _stacks(self) -> list[Stack]:
        names = {runner.thread: runner.name for runner in self._runners.values()}
        frames = sys._current_frames()
        stacks: list[Stack] = [
            {"thread": names.get(thread, thread.name), "frames": own_code.frames_of(frames.get(thread.ident or 0))}
            for thread in threading.enumerate()
        ]
        return [stack for stack in stacks if stack["frames"]]


def offer(host: Host) -> None:
    protocol.offer(Rounds(host))
