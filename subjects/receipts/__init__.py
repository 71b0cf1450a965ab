"""One redacted receipt for each tool outcome."""

from __future__ import annotations

from typing import Any

from .book import BOOK
from .command import USAGE, run


def register(ctx: Any) -> None:
    ctx.register_hook("post_tool_call", BOOK.tool_ended)
    ctx.register_hook("post_api_request", BOOK.calls_requested)
    ctx.register_hook("on_session_end", BOOK.turn_ended)
    # A turn that fails has no on_session_end.
    ctx.register_hook("on_session_finalize", BOOK.turn_ended)
    ctx.register_hook("subagent_start", BOOK.homes.adopt)
    ctx.register_command("receipts", run, description="Show tool receipts and evidence gaps", args_hint=USAGE)
