"""Describes a hook's payload without its content, and builds the payloads that JSON cannot carry."""

from __future__ import annotations

import contextlib
import math
import re
from json import dumps
from types import SimpleNamespace
from typing import Any

CANARY = re.compile(r"zq[a-z0-9]{18}")
NAMES = {"tool_name", "status", "child_status", "error_type", "model", "provider", "api_mode", "finish_reason"}
HUGE_CHARACTERS = 2_000_000
DEEP_LEVELS = 5_000


def text_of(value: object) -> str:
    """Text that holds every string in a value, and that changes when the value does."""
    if isinstance(value, str):
        return value
    try:
        return repr(value)
    except RecursionError:
        return " ".join(item for item in value.values() if isinstance(item, str)) if isinstance(value, dict) else ""


def _is_plain(value: object) -> bool:
    return isinstance(value, int) or (isinstance(value, float) and math.isfinite(value))


def describe(payload: dict[str, Any], texts: dict[str, str]) -> dict[str, Any]:
    values = {
        name: value
        for name, value in payload.items()
        if _is_plain(value) or (isinstance(value, str) and (name in NAMES or name.endswith("_id")))
    }
    if isinstance(payload.get("usage"), dict):
        values["usage"] = {name: value for name, value in payload["usage"].items() if _is_plain(value)}
    sized = {name: payload[name] for name in ("result", "output") if isinstance(payload.get(name), str)}
    if "args" in payload:
        with contextlib.suppress(TypeError, ValueError, RecursionError):
            sized["args"] = dumps(payload["args"], separators=(",", ":"), ensure_ascii=False)
    sizes = {}
    for name, text in sized.items():
        with contextlib.suppress(UnicodeEncodeError):  # A lone surrogate has no UTF-8 size.
            sizes[name] = len(text.encode())
    canaries = {name: list(dict.fromkeys(CANARY.findall(text))) for name, text in texts.items() if "zq" in text}
    return {"names": sorted(payload), "values": values, "canaries": canaries, "bytes": sizes}


def revive(value: Any) -> Any:
    """A copy in which `{"$object": {...}}` is an object with attributes."""
    if isinstance(value, list):
        return [revive(item) for item in value]
    if not isinstance(value, dict):
        return value
    if "$object" in value:
        return SimpleNamespace(**revive(value["$object"]))
    return {key: revive(item) for key, item in value.items()}


def _distort(shape: str, value: Any) -> Any:
    if isinstance(value, list):
        return [*value, _distort(shape, {"role": "user", "content": ""})]
    if isinstance(value, str):
        fillers = {"huge": "x" * HUGE_CHARACTERS, "surrogates": "\ud800 \udfff"}
        return f"{value} {fillers[shape]} {value}" if shape in fillers else value
    if not isinstance(value, dict):
        return value
    extra: Any = {"huge": list(range(HUGE_CHARACTERS // 20)), "nan": [math.nan, math.inf], "cyclic": value}.get(shape)
    if shape == "deep":
        for _ in range(DEEP_LEVELS):
            extra = [extra]
    value["extra"] = "\udfff" if shape == "surrogates" else extra
    return value


def shaped(payload: dict[str, Any], shape: str, content: list[str]) -> dict[str, Any]:
    """`content` names the arguments that hold content, which are the ones to distort."""
    payload = dict(revive(payload))
    if shape in ("huge", "deep", "cyclic", "surrogates", "nan"):
        payload.update({name: _distort(shape, payload[name]) for name in content if name in payload})
    if shape == "nan":
        payload.update({name: math.nan for name in ("duration_ms", "api_duration", "ended_at") if name in payload})
    return payload
