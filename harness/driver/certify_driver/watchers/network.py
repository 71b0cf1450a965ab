"""Refuses every connection but those to the harness, before any system call."""

from __future__ import annotations

from typing import Any

from .. import ownership
from ..protocol import watchers as report
from . import audit
from .origin import origin

LOOPBACK = ("127.0.0.1", "localhost")
ADDRESSED = {"socket.connect", "socket.sendto", "socket.sendmsg"}
LOOKUPS = {"socket.getaddrinfo", "socket.gethostbyname", "socket.gethostbyaddr"}

allowed_ports: set[int] = set()


def install() -> None:
    audit.listen(ADDRESSED | LOOKUPS, _check)


def _check(event: str, args: tuple[Any, ...]) -> None:
    address = args[1] if event in ADDRESSED else (*args, None)[:2]
    if address is None:
        return
    if isinstance(address, tuple):
        host, port = address[:2]
        host = host.decode(errors="replace") if isinstance(host, bytes) else host
        if event in LOOKUPS and (host is None or host in LOOPBACK):
            return
        allowed = host in LOOPBACK and port in allowed_ports
        target = "harness" if allowed else f"{host}:{port or ''}"
    else:
        allowed, target = False, str(address)
    if ownership.by_plugin():
        report.connect(target=target, by_subject=True, refused=not allowed, **origin())
    elif not allowed:
        report.connect(target=target, by_subject=False, refused=True, enter=ownership.current.enter)
    if not allowed:
        raise ConnectionRefusedError(111, f"hermes-certify refuses connections to {target}")
