"""Watches each turn and each tool's handler, whoever started them."""

from __future__ import annotations

import functools
import re
import sys
import threading
import traceback
from typing import Any

from ..protocol import hermes as report
from ..protocol.child import HermesSetup
from ..watch import Callback, Watch
from .internals import AfterImport, around, member, need, need_parameter

MARKER = re.compile(r"\bturn-[a-z0-9]{12}\b")
# The modules that have made a script's calls, on one pin or another.
SCRIPT_RUNNERS = ("tools.code_execution_tool", "tools.code_execution_rpc", "tools.code_kernel")
REVIEW_THREAD = "bg-review"
# The tools that an agent runs itself, past the registry: each one's module and function.
AGENT_TOOLS = {
    "todo": ("tools.todo_tool", "todo_tool"),
    "memory": ("tools.memory_tool", "memory_tool"),
    "session_search": ("tools.session_search_tool", "session_search"),
    "clarify": ("tools.clarify_tool", "clarify_tool"),
    "delegate_task": ("tools.delegate_tool", "delegate_task"),
}


def running_call() -> str | None:
    """The id of the tool call that this thread is in."""
    frame: Any = sys._getframe()
    while frame is not None and frame.f_code.co_name != "handle_function_call":
        frame = frame.f_back
    return frame.f_locals.get("tool_call_id") if frame else None


def _running_agent_call() -> str | None:
    """The same for a tool that the agent runs itself."""
    for frame, _ in traceback.walk_stack(None):
        if frame.f_code.co_name == "run_tool_execution_middleware":
            return frame.f_locals.get("context", {}).get("tool_call_id") or None
    return None


class Turns:
    def __init__(self, watch: Watch, setup: HermesSetup) -> None:
        self._watch, self._setup = watch, setup
        self._conversing: dict[int, str] = {}
        self._turn_ended = threading.Condition()
        AfterImport("model_tools", self._watch_calls)
        AfterImport("tools.registry", lambda _: around(need("tools.registry:ToolRegistry"), "dispatch", self._dispatch))
        AfterImport("run_agent", lambda _: around(need("run_agent:AIAgent"), "run_conversation", self._converse))
        for tool, (module, _) in AGENT_TOOLS.items() if setup["dryResults"] else ():
            AfterImport(module, functools.partial(self._keep_dry, tool), required=False)

    def _keep_dry(self, tool: str, module: Any) -> None:
        def run(original: Callback, *args: Any, **kwargs: Any) -> Any:
            call = _running_agent_call()
            if call is None or call not in self._setup["dryResults"]:
                return original(*args, **kwargs)
            report.executed(tool=tool, call=call)
            return self._setup["dryResults"][call]

        if hasattr(module, function := AGENT_TOOLS[tool][1]):
            around(module, function, run)

    def _watch_calls(self, module: Any) -> None:
        need_parameter("model_tools:handle_function_call", "tool_call_id")
        around(module, "handle_function_call", self._handle)

    def _handle(self, original: Callback, *args: Any, **kwargs: Any) -> Any:
        if sys._getframe(2).f_globals.get("__name__") not in SCRIPT_RUNNERS:
            return original(*args, **kwargs)
        thread = threading.current_thread().name
        report.nested_call(tool=str(args[0] if args else kwargs.get("function_name")), thread=thread)
        try:
            return original(*args, **kwargs)
        finally:
            report.nested_end(thread=thread)

    def _dispatch(self, original: Callback, tools: Any, name: str, *args: Any, **kwargs: Any) -> Any:
        call = running_call()
        report.executed(tool=name, call=call)
        if call in self._setup["hangingCalls"]:
            threading.Event().wait()
        dry = self._setup["dryResults"]
        if dry and not call:  # It may be a call that must never run.
            return "{}"
        if call is not None and call in dry:
            return dry[call]
        return original(tools, name, *args, **kwargs)

    def _converse(self, original: Callback, agent: Any, *args: Any, **kwargs: Any) -> Any:
        markers = MARKER.findall(str(args[0] if args else kwargs.get("user_message")))
        turn = self._setup["turns"].get(markers[0]) if markers else None
        thread = threading.current_thread().name
        with self._turn_ended:
            # A review starts while its turn is ending. Which gets ahead would otherwise be left to chance.
            if thread == REVIEW_THREAD:
                self._turn_ended.wait_for(lambda: agent.session_id not in self._conversing.values())
            self._conversing[id(agent)] = member(agent, "session_id")
        report.turn_start(turn=turn, session_id=agent.session_id, profile=self._watch.profile(), thread=thread)
        result: dict[str, Any] = {}
        try:
            result = original(agent, *args, **kwargs)
            return result
        finally:
            report.turn_end(
                turn=turn,
                session_id=agent.session_id,
                completed=bool(result.get("completed")),
                interrupted=bool(result.get("interrupted")),
                reply=str(result.get("final_response") or ""),
            )
            with self._turn_ended:
                self._conversing.pop(id(agent), None)
                self._turn_ended.notify_all()
