"""From the SDK's keyword arguments to the request's JSON body, with no credential."""

from __future__ import annotations

import json
import os
import re
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from .values import freeze, label

# The SDKs take these for themselves. They are no part of the body.
TRANSPORT = ("extra_headers", "extra_query", "extra_body", "timeout")
CREDENTIAL = re.compile(r"(^|[-_])(api[-_]?key|key|token|secret|password|authorization|credentials?)$", re.IGNORECASE)
NOT_CREDENTIALS = ("prompt_cache_key",)
CONTENT = ("messages", "input", "system", "instructions", "tools", "response_format", "text", "output_config")
# Keys that say what they are. In JSON text a word also begins after an escaped line break or tab.
KEY_SHAPE = re.compile(
    r"(?:(?<![A-Za-z0-9])|(?<=\\[nrt]))"
    r"(?:(?:sk-|xai-|pplx-|tvly-|xox[abprs]-|AIza|github_pat_|[rs]k_live_)[A-Za-z0-9_-]{20,}"
    r"|(?:gh[oprsu]|gsk|hf)_[A-Za-z0-9]{30,}|AKIA[A-Z0-9]{16})"
)
MIN_SECRET_CHARS = 16
MAX_BODY_NODES = 1_000_000
MAX_BODY_CHARS = 32_000_000
REDACTED = "[redacted]"


class Body(NamedTuple):
    value: dict[str, Any] | None
    text: str | None
    redacted: bool


def serialise(request: object) -> Body:
    """A request that is past a limit, or is not JSON, has no body."""
    if not isinstance(request, dict):
        return Body(None, None, False)
    extra = request.get("extra_body")
    merged = {name: value for name, value in request.items() if name not in TRANSPORT}
    frozen = freeze({**merged, **(extra if isinstance(extra, dict) else {})}, MAX_BODY_NODES, MAX_BODY_CHARS)
    if frozen is None:
        return Body(None, None, False)
    body = frozen.value
    masked = [_mask(body, name) for name in body if name not in CONTENT]
    try:
        text = compact(body)
    except ValueError:
        return Body(None, None, False)
    clean = text
    for secret in sorted(_known_secrets(request), key=len, reverse=True):
        clean = _without(clean, secret)
    clean = KEY_SHAPE.sub(REDACTED, clean)
    # A lone surrogate is no UTF-8. Its backslash form is also its JSON escape.
    return Body(body, clean.encode("utf-8", "backslashreplace").decode(), any(masked) or clean != text)


def compact(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, allow_nan=False, separators=(",", ":"))


def endpoint(base_url: object) -> str | None:
    """Scheme and host only: some providers take the key in the user part, the path or the query."""
    try:
        parts = urlsplit(label(base_url) or "")
    except ValueError:
        return None
    return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}" if parts.netloc else None


def _is_credential(name: object) -> bool:
    return isinstance(name, str) and name not in NOT_CREDENTIALS and CREDENTIAL.search(name) is not None


def _mask(parent: Any, key: str | int) -> bool:
    """Masks, in our own copy, each text below `parent[key]` whose name says that it is a credential."""
    value = parent[key]
    if isinstance(value, str) and _is_credential(key):
        parent[key] = REDACTED
        return True
    children = list(value) if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else []
    return sum(_mask(value, child) for child in children) > 0


def _known_secrets(request: dict[str, Any]) -> set[str]:
    """A key can also turn up in the conversation, when a user pastes it or a tool prints it."""
    sources = (os.environ.copy(), request, request.get("extra_headers"), request.get("extra_query"))
    values = (
        value.removeprefix("Bearer ")
        for source in sources
        if isinstance(source, dict)
        for name, value in source.items()
        if isinstance(value, str) and _is_credential(name) and not str(name).startswith("HERMES_SESSION_")
    )
    return {value for value in values if len(value) >= MIN_SECRET_CHARS}


def _without(text: str, secret: str) -> str:
    return text.replace(compact(secret)[1:-1], REDACTED)
