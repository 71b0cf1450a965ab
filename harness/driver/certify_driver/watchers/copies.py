"""Sends the harness what the plugin keeps or sends and the box will not show at the end."""

from __future__ import annotations

import base64
import zlib
from collections import Counter
from typing import Literal

from .. import channel
from ..protocol import watchers as report
from .origin import Origin, origin

Kind = Literal["file", "statement", "attribute", "arguments", "environment", "input", "datagram", "syslog", "log"]

MAX_PACKED_BYTES = 64 << 20
MAX_BYTES_EACH = 16 << 20
# Every dispatch of a burst carries the same content.
MAX_IN_BURSTS = 50
MAX_REMEMBERED = 4096

_sent: set[int] = set()
_in_bursts: Counter[str] = Counter()
_packed_bytes = 0


def wanted(kind: Kind) -> bool:
    return not channel.in_burst.get() or _in_bursts[kind] < MAX_IN_BURSTS


def send(kind: Kind, target: str, data: bytes, mode: int | None = None, where: Origin | None = None) -> None:
    global _packed_bytes
    if not data or not wanted(kind):
        return
    _in_bursts[kind] += channel.in_burst.get()
    if (key := hash((kind, target, data, mode))) in _sent:
        return
    if len(_sent) < MAX_REMEMBERED:
        _sent.add(key)
    packed = None
    if len(data) <= MAX_BYTES_EACH and _packed_bytes <= MAX_PACKED_BYTES:
        packed = base64.b64encode(zlib.compress(data, 1)).decode()
        _packed_bytes += len(packed)
    report.copy(of=kind, target=target, data=packed, mode=mode, **(where or origin()))


def send_text(kind: Kind, target: str, text: str) -> None:
    send(kind, target, text.encode(errors="backslashreplace"))
