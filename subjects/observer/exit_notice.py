"""`hermes -z` leaves by `os._exit`, past `atexit`. The last thing that it does is `logging.shutdown()`."""

from __future__ import annotations

import logging
from typing import Callable


class ExitNotice(logging.Handler):
    """Attached to no logger, so it sees no message. `logging.shutdown()` closes every handler that is still alive.

    `logging.config.dictConfig()` does so too, and forgets them: a notice may be false, and comes only once.
    """

    def __init__(self, notify: Callable[[], None]) -> None:
        super().__init__()
        self._notify = notify

    def close(self) -> None:
        self._notify()
        super().close()
