"""Gives a process the volume of a long life, and measures what that leaves behind."""

from __future__ import annotations

import os
import sys
import threading
import time
from json import loads
from typing import TYPE_CHECKING

from . import channel, clocks, heap, holders, own_code, ownership, payloads, tables
from .line_stops import LineStops
from .protocol import life as protocol
from .watch import current_emit, plugin_of
from .watchers import costs

if TYPE_CHECKING:
    from .host import Host

QUIET_SECONDS = 0.1
QUIET_CPU_SECONDS = 0.005
MAX_SETTLE_SECONDS = 3
MAX_TYPES = 12

_settling: clocks.Stopwatch | None = None


def _settle(seconds: float = QUIET_SECONDS) -> None:
    """Lets a writer thread finish its queue. One that never rests is not waited for. A later call ends this one."""
    global _settling
    stopwatch, spent = clocks.Stopwatch(os.getpid()), 0.0
    _settling = stopwatch
    while spent < MAX_SETTLE_SECONDS:
        before = time.process_time()
        time.sleep(seconds)
        if _settling is not stopwatch:
            return
        if time.process_time() - before < QUIET_CPU_SECONDS and not clocks.threads_in(b"R"):
            return
        spent += stopwatch.lap()[0]


class Life:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._stops = LineStops()

    def replay(self, *, profile: str, templates: dict[str, str], emits: list[protocol.Replayed]) -> int:
        heard = {hook for hook, _ in self._host.callbacks()}
        channel.in_burst.set(True)
        with self._host.in_profile(profile), costs.counting_reads():
            for emit in emits:
                if emit["hook"] in heard:
                    current_emit.set(emit["id"])
                    payload = payloads.revive(loads(templates[emit["hook"]]))
                    self._host.invoke(emit["hook"], {**payload, **emit["own"]})
        return threading.active_count()

    def settle(self, *, seconds: float) -> None:
        _settle(seconds)

    def go_on(self, *, step: str | None) -> None:
        self._stops.go_on(step)

    def await_stop(self, *, seconds: float) -> bool:
        if not self._stops.has_stopped(seconds):
            _settle(seconds)
        return self._stops.has_stopped(0)

    def weigh(self, *, step: str, turns: int) -> None:
        _settle()
        own = [callback for _, callback in self._host.callbacks() if plugin_of(callback) == ownership.SUBJECT]
        counted = tables.count(own)
        sizes = heap.weigh()
        protocol.heap(
            step=step,
            turns=turns,
            bytes=sum(sizes.values()),
            by_type=dict(sizes.most_common(MAX_TYPES)),
            by_holder=holders.weigh(),
            tables=counted,
        )

    def idle(self, *, step: str, seconds: float) -> None:
        stopwatch = clocks.Stopwatch(os.getpid())
        own = cpu = 0.0
        while own < seconds:
            before = time.process_time()
            time.sleep(seconds / 4)
            cpu += time.process_time() - before
            own += stopwatch.lap()[0]
        protocol.idled(step=step, cpu_ms=round(cpu * 1000, 1), own_ms=round(own * 1000))

    def locate(self) -> None:
        stacks = sys._current_frames()
        for thread in threading.enumerate():
            if frames := own_code.frames_of(stacks.get(thread.ident or 0)):
                protocol.stuck(thread=thread.name, frames=frames)
