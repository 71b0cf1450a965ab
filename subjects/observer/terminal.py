"""How much a command printed.

A tool result holds the output trimmed, redacted and perhaps rewritten, so it gives no true size. The raw output
passes through `transform_terminal_output`, which has no call id; the two are joined by command and text.
A spill file is never opened, and Hermes's own total is not used: it counts a marker that the command did not print.
"""

from __future__ import annotations

import hashlib
import re
from typing import Any

from .values import label, number, utf8

MAX_REMEMBERED = 16_384
TRUNCATION = re.compile(
    r"\n\n\.\.\. \[OUTPUT TRUNCATED - ([\d,]{1,20}) chars omitted out of ([\d,]{1,20}) total\] \.\.\.\n\n"
)
HERMES_NOTE = re.compile(r"\n?\[Command (?:timed out|interrupted)|\n\n(?:\U0001f4a1 Tip:|\u26a0\ufe0f Sudo)")
# Hermes ends the output with the working directory between two markers. A tail this long held all of that.
MARKER_CHARS = 4200
HEAD_SHARE = 0.4


class TerminalSizes:
    def __init__(self) -> None:
        self._sizes: dict[bytes, dict[str, int]] = {}

    def remember(self, payload: dict[str, Any]) -> None:
        command, output = payload.get("command"), payload["output"]
        if not isinstance(command, str) or output is None:
            return
        finished = label(payload.get("env_type")) == "local" and number(payload.get("returncode")) is not None
        self._sizes[_key(command, output.strip())] = measure(output, finished)
        if len(self._sizes) > MAX_REMEMBERED:
            del self._sizes[next(iter(self._sizes))]

    def size(self, command: object, result: dict[str, Any]) -> dict[str, int]:
        output = result.get("output")
        if not isinstance(command, str) or not isinstance(output, str):
            return {}
        return self._sizes.get(_key(command, output), {})


def _key(command: str, output: str) -> bytes:
    return hashlib.blake2b(utf8(f"{len(command)}:{command}{output}"), digest_size=16).digest()


def measure(output: str, finished: bool) -> dict[str, int]:
    note = HERMES_NOTE.search(output)
    printed = output[: note.start()] if note else output
    cut = TRUNCATION.search(printed)
    if cut is None:
        exact = finished and not note and "\ufffd" not in printed
        return {"output_bytes" if exact else "output_bytes_at_least": _floor(printed)}
    head, tail = printed[: cut.start()], printed[cut.end() :]
    omitted, total = (int("0" + group.replace(",", "")) for group in cut.groups())
    # A command can print such a notice itself. Hermes's own stands at a known place.
    genuine = len(head) == int((total - omitted) * HEAD_SHARE) and MARKER_CHARS <= len(tail) <= total - omitted
    rest = omitted + _floor(tail) if genuine else 0
    return {"output_bytes_at_least": _floor(head) + rest}


def _floor(text: str) -> int:
    """A replacement character takes three bytes, and may stand for one."""
    return len(utf8(text)) - 2 * text.count("\ufffd")
