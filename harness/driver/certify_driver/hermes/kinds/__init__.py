"""One module for each kind of plugin. Each has an `install(host)`, which is called when a process starts."""

from __future__ import annotations

import importlib
import pkgutil
from collections.abc import Callable
from dataclasses import dataclass, field
from types import ModuleType
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ..host import HermesHost


@dataclass
class Registration:
    """One call of `ctx.register_KIND` by the plugin under test."""

    kind: str
    name: str
    context: Any
    # By parameter. Until Hermes has taken them, they can be replaced.
    arguments: dict[str, Any]
    # What the harness needs to know to call it.
    detail: dict[str, Any] = field(default_factory=dict)


# By kind. `before` runs ahead of Hermes's own method, and `after` once that has taken the registration.
before: dict[str, Callable[[Registration], None]] = {}
after: dict[str, Callable[[Registration], None]] = {}


def import_all() -> list[ModuleType]:
    return [importlib.import_module(f"{__name__}.{module.name}") for module in pkgutil.iter_modules(__path__)]


def install(host: HermesHost) -> None:
    for module in import_all():
        module.install(host)
