"""A copy of a plugin that ships with Hermes. Hermes may run its own in the copy's place, or the copy may import it."""

from __future__ import annotations

import filecmp
from collections.abc import Callable
from pathlib import Path

from ... import ownership
from ..host import HermesHost
from ..internals import around, has, need
from ..plugins import PLUGINS
from .unlisted import own_folder

BUNDLED = f"{PLUGINS}:get_bundled_plugins_dir"


def adopt(host: HermesHost, own: Path, bundled: Path) -> bool:
    """If Hermes's has the very same code, it is the plugin, and what it does is the plugin's doing."""
    code = [str(file.relative_to(own)) for file in own.rglob("*.py")]
    is_same = bool(code) and filecmp.cmpfiles(own, bundled, code, shallow=False)[0] == code
    if is_same:
        ownership.install([*host.setup["pluginRoots"], str(bundled)])
    return is_same


def install(host: HermesHost) -> None:
    def boot(original: Callable[[], None]) -> None:
        if (own := own_folder(host)) and has(BUNDLED):
            adopt(host, own, need(BUNDLED)() / own.relative_to(Path(host.home(), "plugins")))
        original()

    around(host, "boot", boot)
