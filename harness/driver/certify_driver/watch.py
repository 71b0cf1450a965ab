"""Watches the dispatch boundary and each plugin's callbacks, for either host."""

from __future__ import annotations

import atexit
import contextlib
import contextvars
import functools
import inspect
import itertools
import sys
import threading
import time
from collections.abc import Awaitable, Callable, Iterable, Iterator
from dataclasses import dataclass
from types import FrameType
from typing import Any, Literal, NamedTuple, TypedDict

from . import channel, holds, lines, load_time, own_code, ownership, payloads
from .protocol import callbacks as report
from .protocol import host as host_report
from .races import pauses
from .watchers import access, costs

Callback = Callable[..., Any]
MAX_DETAIL_CHARACTERS = 300
IMMUTABLE = (str, int, float, type(None))


@dataclass
class Dispatch:
    id: str
    hook: str
    texts: dict[str, str]
    call: object
    is_blocked: bool


current_dispatch: contextvars.ContextVar[Dispatch | None] = contextvars.ContextVar("dispatch", default=None)
current_emit: contextvars.ContextVar[str | None] = contextvars.ContextVar("emit", default=None)


def plugin_of(callback: object) -> str | None:
    return getattr(callback, "certify_plugin", None)


def _detail(value: object) -> str:
    try:
        text = f"{type(value).__name__}: {value}" if isinstance(value, BaseException) else repr(value)
    except Exception:
        text = type(value).__name__
    return text[:MAX_DETAIL_CHARACTERS]


def _is_echo(result: object, dispatch: Dispatch) -> bool:
    """Whether a transform or middleware gave back just what it was given."""
    if isinstance(result, dict) and dispatch.hook in ("llm_request", "tool_request"):
        given = [name for name in ("request", "args") if name in result]
        return all(payloads.text_of(result[name]) == dispatch.texts.get(name) for name in given)
    return isinstance(result, str) and dispatch.hook.startswith("transform_") and result in dispatch.texts.values()


def _is_inner_call(dispatch: Dispatch, kwargs: dict[str, Any]) -> bool:
    """A subagent's or a script's call inherits the context of the middleware around the call that started it."""
    return dispatch.hook == "tool_execution" and kwargs.get("tool_call_id", dispatch.call) not in (dispatch.call,)


class Parameters(NamedTuple):
    required: list[str]
    accepts: list[str] | None


def parameters_of(callback: object) -> Parameters:
    try:
        parameters = list(inspect.signature(callback).parameters.values()) if callable(callback) else []
    except (TypeError, ValueError):
        return Parameters([], None)
    named = [each for each in parameters if each.kind not in (each.VAR_KEYWORD, each.VAR_POSITIONAL)]
    open_ended = any(each.kind is each.VAR_KEYWORD for each in parameters)
    required = [each.name for each in named if each.default is each.empty]
    return Parameters(required, None if open_ended else [each.name for each in named])


class Downstream:
    """Stands in for an execution middleware's `next_call`, whose time, errors and result are not the plugin's."""

    def __init__(self, next_call: Callback, texts: dict[str, str]) -> None:
        self._next_call, self._texts = next_call, texts
        self.outcome: object = self
        self.changed: list[str] = []
        self.wall = self.cpu = 0.0

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        payload = next(iter((*args, *kwargs.values())), None)
        name = "request" if "request" in self._texts else "args"
        if payload is not None and payloads.text_of(payload) != self._texts.get(name):
            self.changed.append(name)
        wall, cpu = pauses.clock(), time.thread_time()
        try:
            self.outcome = ownership.as_hermes(self._next_call, *args, **kwargs)
        except BaseException as error:
            self.outcome = error
            raise
        finally:
            self.wall += pauses.clock() - wall
            self.cpu += time.thread_time() - cpu
        return self.outcome


class _Place(TypedDict):
    profile: str
    thread: str


class Watch:
    def __init__(self, process: int, profile: Callable[[], str]) -> None:
        self._ids = (f"{process}.{number}" for number in itertools.count(1))
        self._id_lock = threading.Lock()
        self._wrappers: dict[tuple[str, str, int], Callback] = {}
        self.profile = profile
        atexit.register(self.forget, ())

    def _new_id(self) -> str:
        with self._id_lock:
            return next(self._ids)

    def _place(self) -> _Place:
        return {"profile": self.profile(), "thread": threading.current_thread().name}

    def begin(self, hook: str, payload: dict[str, Any], callbacks: Iterable[object]) -> Dispatch:
        texts = {name: payloads.text_of(value) for name, value in payload.items() if name != "next_call"}
        lines.flush()
        dispatch = Dispatch(
            self._new_id(), hook, texts, payload.get("tool_call_id"), payload.get("status") == "blocked"
        )
        report.dispatch(
            id=dispatch.id,
            hook=hook,
            listeners=[plugin for plugin in map(plugin_of, callbacks) if plugin],
            **self._place(),
            **payloads.describe(payload, texts),
            emit=current_emit.get(),
        )
        return dispatch

    @contextlib.contextmanager
    def dispatching(self, hook: str, payload: dict[str, Any], callbacks: Iterable[object]) -> Iterator[None]:
        dispatch = self.begin(hook, payload, callbacks)
        holds.reach("dispatch", hook, None, dispatch.call, dispatch.id, dispatch.is_blocked)
        token = current_dispatch.set(dispatch)
        try:
            yield
        finally:
            current_dispatch.reset(token)
            report.dispatch_end(dispatch=dispatch.id)

    @contextlib.contextmanager
    def loading(self, plugin: str) -> Iterator[None]:
        holds.reach("callback", "register", plugin)
        host_report.loading(plugin=plugin, profile=self.profile())
        try:
            with load_time.timing_load(plugin, self.profile()), ownership.acting_as(plugin):
                yield
        finally:
            lines.flush()

    def registered(self, plugin: str, kind: str, name: object, callback: object = None) -> None:
        required, accepts = parameters_of(callback)
        label = name if isinstance(name, str) else ""
        host_report.register(
            plugin=plugin, profile=self.profile(), kind=kind, name=label, required=required, accepts=accepts
        )
        if plugin == ownership.SUBJECT:
            frames = own_code.frames_of(sys._getframe())
            report.register_place(kind=kind, name=label, frames=frames, defined=own_code.definition_of(callback))

    def wrap(self, plugin: str, hook: str, callback: Callback) -> Callback:
        """The same callback always gets the same wrapper, with its signature: dispatchers go by both."""
        key = plugin, hook, id(callback)
        if key in self._wrappers:
            return self._wrappers[key]
        lines.note_returns_of(callback)

        @functools.wraps(callback, updated=())
        def wrapper(*args: Any, **kwargs: Any) -> Any:
            if args:  # No dispatcher calls it so.
                return callback(*args, **kwargs)
            dispatch = current_dispatch.get()
            if dispatch is not None and dispatch.hook == hook and not _is_inner_call(dispatch, kwargs):
                return self._call(plugin, callback, dispatch, kwargs)
            with self.dispatching(hook, kwargs, [wrapper]):  # Hermes calls execution middleware directly.
                return wrapper(**kwargs)

        wrapper.certify_plugin = plugin  # type: ignore[attr-defined]
        self._wrappers[key] = wrapper
        return wrapper

    def forget(self, live: Iterable[object]) -> None:
        """Lets go of callbacks that are no longer registered, so that what they hold can be collected."""
        kept = set(map(id, live))
        self._wrappers = {key: wrapper for key, wrapper in self._wrappers.items() if id(wrapper) in kept}

    def _call(self, plugin: str, callback: Callback, dispatch: Dispatch, kwargs: dict[str, Any]) -> Any:
        enter = self._new_id()
        report.enter(id=enter, dispatch=dispatch.id, plugin=plugin, names=sorted(kwargs), **self._place())
        downstream = Downstream(kwargs.get("next_call", print), dispatch.texts)
        given = {**kwargs, "next_call": downstream} if "next_call" in kwargs else kwargs
        result: Any = None
        failure: BaseException | None = None
        # What a middleware's downstream writes is Hermes's.
        watched = plugin == ownership.SUBJECT and "next_call" not in kwargs
        with (
            access.watching_open_files(enter) if watched else contextlib.nullcontext(),
            costs.measuring(enter) if watched else contextlib.nullcontext(),
            ownership.acting_as(plugin, enter),
        ):
            outermost: list[FrameType] = []
            token = lines.callback_frame.set(None if channel.in_burst.get() else outermost)
            wall, cpu = pauses.clock(), time.thread_time()
            try:
                result = callback(**given)
            except BaseException as error:
                failure = error
            lines.callback_frame.reset(token)
            frames = _ending(outermost, failure)
            wall, cpu = pauses.clock() - wall - downstream.wall, time.thread_time() - cpu - downstream.cpu

        # What a middleware's downstream does to the arguments is not the plugin's doing.
        mutated = downstream.changed if "next_call" in kwargs else self._mutated(dispatch, kwargs)
        outcome: Literal["returned", "raised", "awaitable"] = "awaitable" if inspect.isawaitable(result) else "returned"
        seen = result if failure is None else failure
        if failure is not None and failure is not downstream.outcome:
            outcome = "raised"
        elif outcome == "awaitable" or seen is downstream.outcome or _is_echo(seen, dispatch):
            seen = None
        lines.flush()
        holds.reach("callback", dispatch.hook, plugin, dispatch.call, dispatch.id, dispatch.is_blocked)
        report.leave(
            enter=enter,
            outcome=outcome,
            mutated=mutated,
            wall_ms=round(wall * 1000, 4),
            cpu_ms=round(cpu * 1000, 4),
            detail=None if seen is None else _detail(seen),
            frames=frames,
        )
        if failure is not None:
            raise failure
        return _watched(result, plugin, enter) if outcome == "awaitable" else result

    @staticmethod
    def _mutated(dispatch: Dispatch, kwargs: dict[str, Any]) -> list[str]:
        after = {name: payloads.text_of(value) for name, value in kwargs.items() if not isinstance(value, IMMUTABLE)}
        changed = [name for name, text in after.items() if dispatch.texts.get(name, text) != text]
        dispatch.texts.update(after)
        return changed


def _ending(outermost: list[FrameType], failure: BaseException | None) -> list[report.Frame] | None:
    """Where a callback ended. It lets go of the frame, whose locals would otherwise outlive the call."""
    returned = own_code.place_of(outermost.pop()) if outermost else None
    return (returned if failure is None else own_code.frames_of_error(failure)) or None


async def _watched(awaitable: Awaitable[Any], plugin: str, enter: str) -> Any:
    outermost = [awaitable.cr_frame] if inspect.iscoroutine(awaitable) and awaitable.cr_frame else []
    with ownership.acting_as(plugin, enter):
        try:
            result = await awaitable
        except BaseException as error:
            report.awaited(enter=enter, outcome="raised", detail=_detail(error), frames=_ending(outermost, error))
            raise
        frames = _ending(outermost, None)
    report.awaited(enter=enter, outcome="returned", detail=None if result is None else _detail(result), frames=frames)
    return result
