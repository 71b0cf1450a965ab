"""Keeps each outbound model request. It stores content by design."""

from __future__ import annotations

from typing import Any

from .capture import CAPTURE


def register(ctx: Any) -> None:
    ctx.register_middleware("llm_request", CAPTURE.request_built)
    ctx.register_hook("pre_llm_call", CAPTURE.turn_started)
    ctx.register_hook("on_session_end", CAPTURE.turn_ended)
    ctx.register_hook("subagent_start", CAPTURE.homes.adopt)
    if hasattr(ctx, "on_unload"):
        ctx.on_unload(CAPTURE.retry)
