"""One scenario's process: sets up the watchers and a host, then obeys commands."""

from __future__ import annotations

import logging
import random
import site
import sys
import tempfile
from collections.abc import Callable

from . import channel, commands, holds, lanes, lines, restraint, teardown, watchers
from .hermes.host import HermesHost
from .protocol import child as protocol
from .protocol import holds as holds_protocol
from .races import rounds
from .synthetic.host import SyntheticHost


class _Farewell(logging.Handler):
    """Attached to no logger. An orderly exit closes it, and so does the `logging.shutdown()` before some hard ones."""

    def close(self) -> None:
        protocol.farewell()


class Child:
    def __init__(self) -> None:
        self._farewell = _Farewell()
        self._close: Callable[[], None] = lambda: None

    def _prepare(self, setup: protocol.Setup) -> None:
        random.seed()
        tempfile.tempdir = None
        sys.stdout.reconfigure(line_buffering=True)  # type: ignore[union-attr]
        holds_protocol.offer(holds)
        if setup["restrained"]:  # First, so that what it stops is not reported as done.
            restraint.install(setup["box"])
        lines.install(setup)
        watchers.install(setup)
        if setup["packagesDir"]:
            site.addsitedir(setup["packagesDir"])

    def start_hermes(self, *, setup: protocol.Setup, hermes: protocol.HermesSetup) -> None:
        self._prepare(setup)
        host = HermesHost(setup, hermes)
        host.offer()
        rounds.offer(host)
        self._close = host.agents.close

    def start_synthetic(self, *, setup: protocol.Setup, synthetic: protocol.SyntheticSetup) -> None:
        self._prepare(setup)
        host = SyntheticHost(setup, synthetic)
        host.offer()
        rounds.offer(host)

    def exit(self) -> None:
        self._close()
        teardown.may_be_skipped()
        sys.exit(0)


def run(descriptor: int, waker: int) -> None:
    requests = channel.connect(descriptor, waker)
    commands.offered.clear()  # A fork has the supervisor's.
    protocol.offer(Child())
    lanes.obey(next(requests))
    lanes.serve(requests)
