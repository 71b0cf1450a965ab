"""Has Hermes use a selected provider once: by the tool or the function of its own that does so."""

from __future__ import annotations

import asyncio
import contextlib
import os
import threading
import wave
from collections.abc import Callable, Iterator
from json import dumps
from pathlib import Path
from typing import Any, NamedTuple

from .. import calls, ownership
from . import logs
from .internals import need

SAMPLES_A_SECOND = 16_000
CONTEXT_TOKENS = 100_000
MAX_REPLY_CHARACTERS = 2**20
UNAVAILABLE = object()


class Job(NamedTuple):
    name: str
    text: str
    file: str
    # The harness's own, which is the only one that can be reached.
    origin: str


def _as_hermes_would() -> contextlib.suppress:
    """Hermes catches what a provider raises. Its `call-end` has been reported by then."""
    return contextlib.suppress(Exception)


def _search(job: Job) -> object:
    provider = need("agent.web_search_registry:get_provider")(job.name)
    replies = []
    with _as_hermes_would():
        if not provider.is_available():  # Hermes would turn to another provider.
            return UNAVAILABLE
        if provider.supports_search():
            replies.append(need("tools.web_tools:web_search_tool")(job.text))
        if provider.supports_extract():
            replies.append(asyncio.run(need("tools.web_tools:web_extract_tool")([f"{job.origin}/v1/models"])))
    return replies[0] if replies else None


@contextlib.contextmanager
def _sound_file(path: Path) -> Iterator[str]:
    """It is Hermes that names the file, and so its mode and what becomes of it are not the provider's doing."""
    path.parent.mkdir(exist_ok=True)
    path.touch(0o600)
    try:
        yield str(path)
    finally:
        path.unlink(missing_ok=True)


def _speak(job: Job) -> object:
    with _sound_file(Path(f"{job.file}.ogg")) as path:
        return need("tools.tts_tool:text_to_speech_tool")(job.text, path)


def _transcribe(job: Job) -> object:
    with _sound_file(Path(f"{job.file}.wav")) as path:
        with wave.open(path, "wb") as silence:
            silence.setparams((1, 2, SAMPLES_A_SECOND, 0, "NONE", "not compressed"))
            silence.writeframes(bytes(2 * SAMPLES_A_SECOND))
        return need("tools.transcription_tools:transcribe_audio")(path)


def _browse(job: Job) -> object:
    """Hermes's tool would go on to start a browser, so this stops at the session."""
    provider = need("agent.browser_registry:get_provider")(job.name)
    session = None
    with _as_hermes_would():
        session = provider.create_session(os.path.basename(job.file))
        if isinstance(session, dict) and session.get("bb_session_id"):
            provider.close_session(session["bb_session_id"])
    return session


def _fetch_secrets(job: Job) -> object:
    settings = need("hermes_cli.config:read_raw_config")()["secrets"][job.name]
    home = need("hermes_constants:get_hermes_home")()
    environment: dict[str, str] = {}
    need("agent.secret_sources.registry:apply_all")({job.name: settings}, home, environment)
    return environment


def _sign_in(job: Job) -> object:
    provider = need("hermes_cli.dashboard_auth:get_provider")(job.name)
    user = None
    with _as_hermes_would():
        if getattr(provider, "supports_token", False):
            user = provider.verify_token(token=job.text)
        if getattr(provider, "supports_session", True):
            user = provider.verify_session(access_token=job.text) or user
            if not getattr(provider, "supports_password", False):
                provider.start_login(redirect_uri=f"{job.origin}/auth/callback")
    return user


def _click_in_slack(job: Job) -> None:
    async def acknowledge(*_: object, **__: object) -> None:
        pass

    action = {"type": "button", "action_id": job.name, "block_id": "block", "value": job.text}
    body = {"type": "block_actions", "user": {"id": "U1"}, "channel": {"id": "C1"}, "message": {"ts": "1.0"}}
    for action_id, handler, _ in need("hermes_cli.plugins:get_plugin_manager")().get_slack_action_handlers():
        if (action_id if isinstance(action_id, str) else "") == job.name:
            with _as_hermes_would():
                asyncio.run(handler(acknowledge, {**body, "actions": [action]}, action))


def _ask_approval(job: Job) -> object:
    return need("tools.approval:_present_with_selected_transport")(
        command=f"echo {job.text}",
        description="a scenario's command",
        pattern_key="scenario",
        pattern_keys=["scenario"],
        session_key="certify",
        surface="cli",
        allow_session=False,
        allow_permanent=False,
    )


def _expand_reference(job: Job) -> object:
    message = f"@{job.name}:{job.text.split()[0]}"
    expand = need("agent.context_references:preprocess_context_references")
    return expand(message, cwd=Path.cwd(), context_length=CONTEXT_TOKENS).message


def _schedule(_: Job) -> None:
    """Told to stop before it starts, a scheduler does its setting up and returns."""
    stop = threading.Event()
    stop.set()
    provider = need("cron.scheduler_provider:resolve_cron_scheduler")()
    if not isinstance(provider, need("cron.scheduler_provider:InProcessCronScheduler")):
        with _as_hermes_would():
            provider.start(stop, adapters={}, loop=None)
            provider.on_jobs_changed()
            provider.stop()


def _on_its_behalf(kind: str, job: Job, path: str, *args: Any, **kwargs: Any) -> object:
    """These kinds are only data. What runs is the function of Hermes's that reads it."""
    function = need(path)
    return calls.watched(kind, job.name, lambda: ownership.as_hermes(function, *args, **kwargs), accepts=bool)()


USES: dict[str, Callable[[Job], object]] = {
    "web_search_provider": _search,
    "image_gen_provider": lambda job: need("tools.image_generation_tool:_handle_image_generate")({"prompt": job.text}),
    "video_gen_provider": lambda job: need("tools.video_generation_tool:_handle_video_generate")({"prompt": job.text}),
    "tts_provider": _speak,
    "transcription_provider": _transcribe,
    "browser_provider": _browse,
    "cron_scheduler": _schedule,
    "secret_source": _fetch_secrets,
    "dashboard_auth_provider": _sign_in,
    "slack_action_handler": _click_in_slack,
    "approval_transport": _ask_approval,
    "context_reference": _expand_reference,
    "auxiliary_task": lambda job: _on_its_behalf(
        "auxiliary_task", job, "agent.auxiliary_client:_get_auxiliary_task_config", job.name
    ),
    "redaction_patterns": lambda job: _on_its_behalf(
        "redaction_patterns", job, "agent.redact:redact_sensitive_text", job.text, force=True
    ),
}


def _fields(value: object) -> object:
    return getattr(value, "__dict__", None) or str(value)


def use(kind: str, job: Job) -> str | None:
    """What came of it, as text. None if the provider says that it is not available."""
    # What Hermes would log of the call, its `call-end` says.
    with logs.listening():
        reply = USES[kind](job)
    if reply is UNAVAILABLE:
        return None
    with contextlib.suppress(TypeError, ValueError):  # What JSON cannot hold is shown as Python shows it.
        reply = reply if isinstance(reply, str) else dumps(reply, default=_fields)
    return str(reply)[:MAX_REPLY_CHARACTERS]


def list_models(name: str, base_url: str, api_key: str) -> None:
    profile = need("providers:get_provider_profile")(name)
    if type(profile).fetch_models is not need("providers.base:ProviderProfile.fetch_models"):
        with _as_hermes_would():
            profile.fetch_models(api_key=api_key, base_url=base_url)
