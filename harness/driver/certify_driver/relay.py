"""Carries sockets and pipes as frames on the worker's one stream. It starts no thread, so forking stays safe."""

from __future__ import annotations

import contextlib
import os
import select
import struct
import time
from collections.abc import Iterator

HEADER = struct.Struct(">II")  # channel, length; a frame with no bytes closes its channel
SUPERVISOR, FILE, FIRST_STREAM = range(3)
SLOTS, STREAMS = 4, 3
FIRST_CONNECTION = FIRST_STREAM + SLOTS * STREAMS
CHUNK_BYTES = 1 << 18
# To wake for each event costs more than the event. After some have come, the next wait this long, or for a reply.
REST_SECONDS = 0.005


def streams(slot: int) -> range:
    """The channels of one process: its control socket, its stdout and its stderr."""
    return range(FIRST_STREAM + slot * STREAMS, FIRST_STREAM + (slot + 1) * STREAMS)


CONTROLS = [streams(slot)[0] for slot in range(SLOTS)]


class Relay:
    def __init__(self) -> None:
        self.input, self.output = os.dup(0), os.dup(1)
        # Hermes prints while it is imported.
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        self.channels: dict[int, int] = {}
        self._unsent: dict[int, bytearray] = {}
        self._closing: set[int] = set()
        self._received = bytearray()
        self._rests_until = 0.0

    def send(self, channel: int, data: bytes) -> None:
        view = memoryview(HEADER.pack(channel, len(data)) + data)
        while view:
            view = view[os.write(self.output, view) :]

    def attach(self, channel: int, descriptor: int) -> None:
        os.set_blocking(descriptor, False)
        self.channels[channel] = descriptor

    def detach(self, channel: int) -> None:
        os.close(self.channels.pop(channel))
        self._unsent.pop(channel, None)
        self._closing.discard(channel)

    def close(self) -> None:
        for descriptor in (self.input, self.output, *self.channels.values()):
            os.close(descriptor)

    def wait(self, others: list[int], timeout: float) -> set[int]:
        """Moves whatever bytes are ready, and gives the descriptors among the input and `others` that can be read."""
        poll = select.poll()
        for descriptor in (self.input, *others):
            poll.register(descriptor, select.POLLIN)
        rest = self._rests_until - time.monotonic()
        for channel, descriptor in self.channels.items():
            reading = 0 if rest > 0 and channel in CONTROLS else select.POLLIN
            poll.register(descriptor, reading | (select.POLLOUT if channel in self._unsent else 0))
        ready = {descriptor for descriptor, _ in poll.poll(1000 * (rest if rest > 0 else timeout))}
        for channel in [channel for channel, descriptor in self.channels.items() if descriptor in ready]:
            self._flush(channel)
            self.forward(channel)
        return ready

    def forward(self, channel: int) -> bool:
        """Sends on one read from a channel, and says whether there were bytes."""
        if channel not in self.channels:
            return False
        try:
            data = os.read(self.channels[channel], CHUNK_BYTES)
        except BlockingIOError:
            return False
        except OSError:
            data = b""
        if channel >= FIRST_CONNECTION:
            # The events that led to a request were written before it, and must reach the history before it.
            for control in CONTROLS:
                self.drain(control)
        elif channel in CONTROLS:
            self._rests_until = time.monotonic() + REST_SECONDS
        self.send(channel, data)
        if not data:
            self.detach(channel)
        return bool(data)

    def forward_replies(self) -> None:
        for control in CONTROLS:
            self.forward(control)

    def drain(self, channel: int) -> None:
        for _ in range(64):
            if not self.forward(channel):
                return

    def receive(self) -> Iterator[bytes]:
        """Delivers the harness's frames, and gives those meant for the supervisor."""
        data = os.read(self.input, CHUNK_BYTES)
        if not data:
            raise EOFError
        self._received += data
        while len(self._received) >= HEADER.size:
            channel, length = HEADER.unpack_from(self._received)
            end = HEADER.size + length
            if len(self._received) < end:
                return
            payload = bytes(self._received[HEADER.size : end])
            del self._received[:end]
            if channel == SUPERVISOR:
                yield payload
            elif channel in self.channels:
                self._unsent.setdefault(channel, bytearray()).extend(payload)
                if not payload:
                    self._closing.add(channel)
                self._flush(channel)

    def _flush(self, channel: int) -> None:
        unsent = self._unsent.get(channel)
        if unsent is None or channel not in self.channels:
            return
        with contextlib.suppress(BlockingIOError):
            try:
                del unsent[: os.write(self.channels[channel], unsent)]
            except ConnectionError:
                unsent.clear()
        if not unsent:
            del self._unsent[channel]
            if channel in self._closing:
                self.detach(channel)
