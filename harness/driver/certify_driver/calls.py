"""Watches what Hermes calls of the plugin's beyond its callbacks: tools, commands and the methods of providers."""

from __future__ import annotations

import functools
import inspect
import itertools
import threading
import time
from collections.abc import Callable, Generator, Iterator, Mapping
from typing import Any, Literal, cast

from . import commands, own_code, ownership, payloads, restraint
from .protocol import calls as report
from .protocol.child import Setup

Function = Callable[..., Any]
Accepts = Callable[[Any], bool]
# Whether Hermes awaits what a function returns.
Awaits = Literal["never", "if-it-can", "always"]
MAX_TEXT_CHARACTERS = 4000

_numbers = itertools.count(1)
# By id, since two providers may share a class. A copy has the name of the first.
_names: dict[int, str] = {}
_setup: Setup
_profile: Callable[[], str]


class Unusable(Exception):
    """An `accepts` raises this to say what is wrong with a result."""


def install(setup: Setup, profile: Callable[[], str]) -> None:
    global _setup, _profile
    _setup, _profile = setup, profile


def frames_in(error: BaseException) -> list[report.CallFrame]:
    return [
        {"file": each["file"], "line": each["line"], "function": each["name"]}
        for each in own_code.frames_of_error(error)
    ]


def _classes(error: BaseException | None) -> Iterator[str]:
    for _ in range(10):  # A chain of causes can be a circle.
        if error is None:
            return
        yield from (each.__name__ for each in type(error).__mro__[:-2])
        error = error.__cause__ or error.__context__


def _cannot_take(function: Function, args: tuple[Any, ...], kwargs: dict[str, Any]) -> bool:
    try:
        inspect.signature(function).bind(*args, **kwargs)
    except TypeError:
        return True
    except ValueError:  # It has no signature to read.
        pass
    return False


class _Call:
    def __init__(self, kind: str, name: str, method: str | None, given: object, accepts: Accepts | None) -> None:
        self._id, self._accepts = f"{_setup['process']}.call{next(_numbers)}", accepts
        self._may_exit = kind == "cli_command"
        self._restrained = not {kind, f"{kind}:{name}"}.isdisjoint(_setup["restrained"])
        canaries = list(dict.fromkeys(payloads.CANARY.findall(payloads.text_of(given))))
        thread = threading.current_thread().name
        report.call(
            id=self._id, kind=kind, name=name, method=method, profile=_profile(), thread=thread, canaries=canaries
        )
        self._start = time.perf_counter()

    def run(self, function: Function, /, *args: Any, **kwargs: Any) -> Any:
        with restraint.during(self._restrained), ownership.acting_as(ownership.SUBJECT):
            return function(*args, **kwargs)

    def _end(self, outcome: Literal["returned", "raised", "uncallable", "wrong-type"], **more: Any) -> None:
        report.call_end(
            call=self._id, outcome=outcome, wall_ms=round((time.perf_counter() - self._start) * 1000, 3), **more
        )

    def unusable(self, result: object, why: str = "") -> None:
        self._end("wrong-type", detail=f"{type(result).__name__} {why or payloads.text_of(result)[:100]}")

    def returned(self, result: object) -> None:
        try:
            if self._accepts and not self._accepts(result):
                return self.unusable(result)
        except Unusable as why:
            return self.unusable(result, str(why))
        self._end("returned", detail=result[:MAX_TEXT_CHARACTERS] if isinstance(result, str) else None)

    def raised(self, error: BaseException, uncallable: bool = False) -> None:
        # A program ends by SystemExit, and a task by being cancelled.
        if not isinstance(error, Exception) and (self._may_exit or not isinstance(error, SystemExit)):
            return self._end("returned", errors=list(_classes(error)))
        detail = commands.error_text(error)[:MAX_TEXT_CHARACTERS]
        self._end(
            "uncallable" if uncallable else "raised",
            detail=detail,
            errors=list(_classes(error)),
            traceback=frames_in(error),
        )

    async def awaited(self, awaitable: Any) -> Any:
        try:
            result = await _Steps(self, awaitable.__await__())
        except BaseException as error:
            self.raised(error)
            raise
        self.returned(result)
        return result


class _Steps:
    """Other tasks share the thread, so a coroutine is the plugin's only from each resumption to its next wait."""

    def __init__(self, call: _Call, steps: Generator[Any, Any, Any]) -> None:
        self._call, self._steps = call, steps

    def __await__(self) -> Generator[Any, Any, Any]:
        resume: Function = self._steps.send
        value: Any = None
        while True:
            try:
                waited_for = self._call.run(resume, value)
            except StopIteration as done:
                return done.value
            try:
                resume, value = self._steps.send, (yield waited_for)
            except BaseException as error:
                resume, value = self._steps.throw, error


def watched(
    kind: str,
    name: str | Callable[..., str],
    function: Function,
    *,
    method: str | None = None,
    accepts: Accepts | None = None,
    awaits: Awaits = "if-it-can",
) -> Function:
    """`name` may be worked out from the arguments. `accepts` says whether Hermes can use a result."""
    if getattr(function, "certify_watched", False):
        return function

    @functools.wraps(function, updated=())
    def wrapper(*args: Any, **kwargs: Any) -> Any:
        if ownership.current.plugin == ownership.SUBJECT:
            return function(*args, **kwargs)
        call = _Call(kind, name if isinstance(name, str) else name(*args, **kwargs), method, (args, kwargs), accepts)
        try:
            result = call.run(function, *args, **kwargs)
        except BaseException as error:
            call.raised(error, isinstance(error, TypeError) and _cannot_take(function, args, kwargs))
            raise
        if inspect.iscoroutine(result):
            if awaits != "never":
                return call.awaited(result)
            call.unusable(result, "that Hermes does not await")
        elif awaits == "always" and not inspect.isawaitable(result):
            call.unusable(result, "that Hermes cannot await")
        else:
            call.returned(result)
        return result

    @functools.wraps(function, updated=())
    async def coroutine(*args: Any, **kwargs: Any) -> Any:
        return await wrapper(*args, **kwargs)

    # Hermes asks whether some functions are coroutine functions.
    chosen: Any = coroutine if awaits != "never" and inspect.iscoroutinefunction(function) else wrapper
    chosen.certify_watched = True
    return cast(Function, chosen)


def overrides(provider: object, base: type) -> Iterator[tuple[type, str, Function]]:
    """The plugin's own methods that stand in place of public ones of `base`, each with the class that has it."""
    for method in (each for each in dir(base) if not each.startswith("_")):
        owner = next((each for each in type(provider).__mro__ if method in vars(each)), base)
        function = vars(owner).get(method)
        code = getattr(inspect.unwrap(function), "__code__", None) if inspect.isfunction(function) else None
        if function and code and ownership.is_plugin_file(code.co_filename):
            yield owner, method, function


def _name_of(first: str, provider: object = None, /, *_: object, **__: object) -> str:
    return _names.get(id(provider), first)


def watch_methods(kind: str, name: str, provider: object, base: type, accepts: Mapping[str, Accepts] = {}) -> None:
    """Watches them on the class, so that a copy of the provider is watched too, and copies as it would have."""
    _names[id(provider)] = name
    for owner, method, function in overrides(provider, base):
        named = functools.partial(_name_of, name)
        awaits: Awaits = "always" if inspect.iscoroutinefunction(getattr(base, method)) else "never"
        setattr(
            owner, method, watched(kind, named, function, method=method, accepts=accepts.get(method), awaits=awaits)
        )
