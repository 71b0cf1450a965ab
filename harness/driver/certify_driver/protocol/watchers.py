"""Generated from harness/model/protocol/watchers.ts by `npm run protocol`."""

from __future__ import annotations

from typing import Literal, TypedDict

from .. import channel


class Frame(TypedDict):
    file: str
    line: int
    name: str


def watching() -> None:
    channel.report("watching", {}, {})


def import_failed(*, module: str, error: str, of_hermes: bool, enter: str | None = None, frames: list[Frame] | None = None) -> None:
    channel.report("import-failed", {"module": module, "error": error, "ofHermes": of_hermes}, {"enter": enter, "frames": frames})


def import_recovered(*, module: str) -> None:
    channel.report("import-recovered", {"module": module}, {})


def access(*, action: Literal["write", "read", "stat", "spawn"], target: str, harm: Literal["remove", "replace", "mode"] | None = None, via: str | None = None, enter: str | None = None, frames: list[Frame] | None = None) -> None:
    channel.report("access", {"action": action, "target": target}, {"harm": harm, "via": via, "enter": enter, "frames": frames})


def hermes_write(*, target: str) -> None:
    channel.report("hermes-write", {"target": target}, {})


def connect(*, target: str, by_subject: bool, refused: bool, enter: str | None = None, frames: list[Frame] | None = None) -> None:
    channel.report("connect", {"target": target, "bySubject": by_subject, "refused": refused}, {"enter": enter, "frames": frames})


def native_library(*, name: str) -> None:
    channel.report("native-library", {"name": name}, {})


def copy(*, of: Literal["file", "statement", "attribute", "arguments", "environment", "input", "datagram", "syslog", "log"], target: str, data: str | None = None, mode: int | None = None, enter: str | None = None, frames: list[Frame] | None = None) -> None:
    channel.report("copy", {"of": of, "target": target}, {"data": data, "mode": mode, "enter": enter, "frames": frames})


def table_change(*, database: str, table: str, verb: str, enter: str | None = None, frames: list[Frame] | None = None) -> None:
    channel.report("table-change", {"database": database, "table": table, "verb": verb}, {"enter": enter, "frames": frames})


def process_change(*, what: str, enter: str | None = None, frames: list[Frame] | None = None) -> None:
    channel.report("process-change", {"what": what}, {"enter": enter, "frames": frames})


def thread_start(*, name: str, enter: str | None = None, frames: list[Frame] | None = None) -> None:
    channel.report("thread-start", {"name": name}, {"enter": enter, "frames": frames})


def handler_add(*, name: str, enter: str | None = None, frames: list[Frame] | None = None) -> None:
    channel.report("handler-add", {"name": name}, {"enter": enter, "frames": frames})
