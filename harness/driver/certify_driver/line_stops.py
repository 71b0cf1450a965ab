"""Stops the plugin before each of its lines, once, so that another process can work meanwhile."""

from __future__ import annotations

import threading

from . import lanes, lines
from .protocol import holds as report
from .races import pauses
from .watch import current_dispatch


class LineStops:
    """One thread is stopped at a time. The others run on, and so may come to a line that is tried later or never."""

    def __init__(self) -> None:
        self._tried: set[lines.Line] = set()
        self._changed = threading.Condition()
        self._step: str | None = None
        self._stopped_at: lines.Line | None = None

    def _reach(self, line: lines.Line) -> None:
        if lanes.is_obeying():  # By a finaliser or a patch. Nothing could tell it to go on.
            return
        with self._changed:
            if not (step := self._step) or self._stopped_at or line in self._tried:
                return
            self._tried.add(line)
            self._stopped_at = line
            dispatch = current_dispatch.get()
            report.held(step=step, dispatch=dispatch.id if dispatch else None)
            self._changed.notify_all()
            with pauses.pausing():
                self._changed.wait_for(lambda: self._stopped_at is not line)
            report.released(step=step)

    def has_stopped(self, within_seconds: float) -> bool:
        with self._changed:
            return self._changed.wait_for(lambda: self._stopped_at is not None, within_seconds)

    def go_on(self, step: str | None) -> None:
        """With no step, it stops no more."""
        with self._changed:
            self._step, self._stopped_at = step, None
            lines.listen(self._reach if step else None)
            self._changed.notify_all()
