"""Starts Hermes by its own command line."""

from __future__ import annotations

import contextlib
import http.client
import os
import signal
import socket
import sys
import threading
import time
from json import dumps

from ..watchers import network
from .internals import has, need

POLL_SECONDS = 0.05
GATEWAY_KEY = "hermes-certify-gateway-key"


def run(entry: str, prompt: str) -> None:
    toolsets = ["--toolsets", "file,terminal"]
    if entry == "gateway":
        arguments = ["gateway", "run"]
        _ask_gateway(prompt)
    elif entry == "cron":
        job = need("cron.jobs:create_job")(prompt=prompt, schedule="every 24h", deliver="local")
        arguments = ["cron", "run", job["id"]]
        if not has("tools.cronjob_tools:_execute_job_now"):  # There `run` only makes the job due.
            need("cron.jobs:trigger_job")(job["id"])
            arguments = ["cron", "tick"]
    else:
        arguments = {"chat": ["chat", "-Q", "-q", prompt, *toolsets], "oneshot": ["-z", prompt, *toolsets]}[entry]
    sys.argv = ["hermes", *arguments]
    sys.exit(need("hermes_cli.main:main")())


def _ask_gateway(prompt: str) -> None:
    with socket.create_server(("127.0.0.1", 0)) as unused:
        port = unused.getsockname()[1]
    network.allowed_ports.add(port)
    os.environ.update(API_SERVER_ENABLED="true", API_SERVER_KEY=GATEWAY_KEY, API_SERVER_PORT=str(port))
    body = dumps({"model": "hermes-agent", "messages": [{"role": "user", "content": prompt}]})
    headers = {"Authorization": f"Bearer {GATEWAY_KEY}", "Content-Type": "application/json"}

    def ask() -> None:
        while True:
            with (
                contextlib.suppress(ConnectionRefusedError),
                contextlib.closing(http.client.HTTPConnection("127.0.0.1", port)) as server,
            ):
                server.request("POST", "/v1/chat/completions", body, headers)
                server.getresponse().read()
                break
            time.sleep(POLL_SECONDS)
        os.kill(os.getpid(), signal.SIGINT)

    threading.Thread(target=ask, name="certify-gateway-client", daemon=True).start()
