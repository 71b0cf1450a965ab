"""Report what the plugin does to the world around it."""

from __future__ import annotations

from .. import ownership
from ..protocol import watchers as report
from ..protocol.child import Setup
from . import (
    access,
    databases,
    imports,
    logs,
    native,
    network,
    patches,
    paths,
    peek,
    process,
    programs,
    threads,
    truncation,
    unnamed,
    versions,
)


def install(setup: Setup) -> None:
    network.allowed_ports.add(setup["port"])
    network.install()
    if not setup["pluginRoots"]:
        return
    ownership.install(setup["pluginRoots"])
    paths.install(setup["box"])
    access.install(setup["spills"], list(setup["homes"].values()))
    for watcher in (
        databases,
        imports,
        logs,
        native,
        patches,
        peek,
        process,
        programs,
        threads,
        truncation,
        unnamed,
        versions,
    ):
        watcher.install()
    if patterns := setup.get("standIns"):
        from . import stand_ins  # It imports ssl and asyncio, which few plugins need.

        stand_ins.install(patterns, setup["port"])
    report.watching()
