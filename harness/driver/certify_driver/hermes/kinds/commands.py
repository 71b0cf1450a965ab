"""Slash commands, and commands of the `hermes` program."""

from __future__ import annotations

import argparse
import sys
import traceback
from collections.abc import Callable
from typing import Any

from ... import calls
from ...protocol import kinds as protocol
from ..host import HermesHost
from ..internals import around, has, need
from . import Registration, before

BUILT_IN = "hermes_cli.main:_BUILTIN_SUBCOMMANDS"


def _slash_command(registration: Registration) -> None:
    registration.name = registration.name.lower().strip().lstrip("/").replace(" ", "-")
    registration.detail = {"hint": str(registration.arguments.get("args_hint") or "")}
    if callable(handler := registration.arguments["handler"]):
        registration.arguments["handler"] = calls.watched("command", registration.name, handler)


def _cli_command(registration: Registration) -> None:
    if callable(setup := registration.arguments["setup_fn"]):
        registration.arguments["setup_fn"] = calls.watched(
            "cli_command", registration.name, setup, method="setup", awaits="never"
        )


class Cli:
    def __init__(self, host: HermesHost) -> None:
        self._host = host

    def _stop_if_taken(self, name: str) -> None:
        """Hermes would run its own command, which may be `uninstall`, and never look at the plugin's."""
        if has(BUILT_IN) and name in need(BUILT_IN):
            if self._host.setup["pluginRoots"]:
                self._host.plugins.registered("cli_command", name, refused=f"`hermes {name}` is a command of its own")
            sys.exit(2)

    def cli(self, *, arguments: list[str]) -> None:
        # A handler may be set by any parser below the command's own, so it is known only once the line is parsed.
        def parse(original: Callable[..., Any], *args: Any, **kwargs: Any) -> Any:
            parsed = original(*args, **kwargs)
            if callable(getattr(parsed, "func", None)) and getattr(parsed, "command", None) == arguments[0]:
                parsed.func = calls.watched("cli_command", arguments[0], parsed.func, awaits="never")
            return parsed

        around(argparse.ArgumentParser, "parse_args", parse)
        print(end="\x1e", flush=True)  # Parts its output from that of the command before.
        sys.argv = ["hermes", *arguments]
        self._stop_if_taken(arguments[0])
        try:
            sys.exit(need("hermes_cli.main:main")())
        except Exception:  # It ends the process, as it would have with no harness.
            traceback.print_exc()
            sys.exit(1)


def install(host: HermesHost) -> None:
    before.update(command=_slash_command, cli_command=_cli_command)
    protocol.offer(Cli(host))
