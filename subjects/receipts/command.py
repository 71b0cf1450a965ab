"""`/receipts status`, `/receipts tail [N]` and `/receipts gaps`, for the current profile."""

from __future__ import annotations

import heapq
from collections import Counter
from datetime import datetime, timezone
from typing import Any

from .book import BOOK
from .reading import Reading
from .values import label, number

USAGE = "status | tail [N] | gaps"
DEFAULT_TAIL = 10
MAX_TAIL = 200
LAST_PRINTABLE_TIME = 253_402_300_799


def run(raw_args: str = "") -> str:
    home = BOOK.homes.resolve(None)
    reading = Reading(home / "receipts")
    name, *rest = raw_args.split() or ["status"]
    if name == "status" and not rest:
        lines = _status(reading, BOOK.lost[home])
    elif name == "gaps" and not rest:
        lines = _gaps(reading, BOOK.lost[home])
    elif name == "tail" and (count := _tail_count(rest)):
        lines = _tail(reading, count)
    else:
        return f"Usage: /receipts {USAGE} (N from 1 to {MAX_TAIL})"
    if reading.unread_files:
        lines.append(f"Files not read (unreadable, or older than the reading limit): {reading.unread_files}")
    return "\n".join(lines)


def _tail_count(words: list[str]) -> int:
    if not words:
        return DEFAULT_TAIL
    valid = len(words) == 1 and words[0].isdecimal() and len(words[0]) <= 3 and int(words[0]) <= MAX_TAIL
    return int(words[0]) if valid else 0


def _status(reading: Reading, unwritten: int) -> list[str]:
    outcomes = Counter(_word(record, "outcome") for record in reading if record.get("event") == "receipt")
    detail = ", ".join(f"{outcome} {count}" for outcome, count in sorted(outcomes.items()))
    return [
        f"Receipts: {sum(outcomes.values())}" + (f" ({detail})" if detail else ""),
        f"Writer: failing, {unwritten} lost" if unwritten else "Writer: no failure pending",
    ]


def _tail(reading: Reading, count: int) -> list[str]:
    receipts = (record for record in reading if record.get("event") == "receipt")
    newest = heapq.nlargest(count, receipts, key=lambda record: (_time(record), number(record.get("seq")) or 0))
    return [f"Last receipts: {len(newest)}", *(_line(record) for record in reversed(newest))]


def _gaps(reading: Reading, unwritten: int) -> list[str]:
    counts = Counter(not_stored=unwritten)
    for record in reading:
        names = record.get("evidence_gaps")
        counts.update(label(name) or "?" for name in (names if isinstance(names, list) else []))
        if record.get("event") == "drop":
            counts["not_stored"] += int(number(record.get("count")) or 0)
    counts.update(unreadable_line=reading.bad_lines, sequence_break=reading.sequence_breaks)
    found = [f"{name}: {count}" for name, count in sorted(counts.items()) if count]
    return [f"Evidence gaps: {sum(counts.values())}", *found]


def _line(record: dict[str, Any]) -> str:
    when = datetime.fromtimestamp(_time(record), timezone.utc).strftime("%Y-%m-%dT%H:%M:%SZ")
    duration = number(record.get("duration_ms"))
    words = [when, _word(record, "tool_name"), _word(record, "outcome"), "?" if duration is None else f"{duration} ms"]
    return "  ".join([*words, _word(record, "tool_call_id")])


def _time(record: dict[str, Any]) -> float:
    return min(number(record.get("at")) or 0, LAST_PRINTABLE_TIME)


def _word(record: dict[str, Any], name: str) -> str:
    return label(record.get(name)) or "?"
