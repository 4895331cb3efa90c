"""One stream of log lines on standard error, for Turnlog and its libraries alike, with no secret in it."""

import json
import logging
import re
import sys
from types import TracebackType
from typing import Any
from urllib.parse import unquote

import msgspec
import structlog
from structlog.typing import Processor

from turnlog.infra.settings import Settings

HIDDEN = "[hidden]"
_URL_PASSWORD = re.compile(r"(://[^\s/:@]*:)([^\s/]+)(?=@)|([?&]password=)([^\s&\"']+)")
# A shorter password is likely to be a common word, such as the user's name. It is hidden inside URLs only.
_SHORTEST_BARE_PASSWORD = 10
# At `info` and below these would write each request's URL or each frame, which can hold a token.
_VERBOSE_LOGGERS = ("asyncio", "fido2", "httpcore", "httpx", "uvicorn", "uvicorn.error", "websockets")


class _ScrubbedStderr:
    """The last step of every line: both a structlog logger and a stream for `logging`."""

    def __init__(self) -> None:
        self.secrets: list[str] = []

    def write(self, text: str) -> None:
        for secret in self.secrets:
            text = text.replace(secret, HIDDEN)
        if "://" in text:
            text = _URL_PASSWORD.sub(lambda found: (found[1] or found[3]) + HIDDEN, text)
        try:
            sys.stderr.write(text)
            sys.stderr.flush()
        except (OSError, ValueError):
            pass  # A closed terminal or a full disk must not fail a command.

    def msg(self, line: str) -> None:
        self.write(line + "\n")

    debug = info = warning = error = critical = msg


_stderr = _ScrubbedStderr()


def configure_logging(settings: Settings) -> None:
    """May be called again when more is known, such as the local stores' URLs."""
    _stderr.secrets = sorted({*_stderr.secrets, *_secrets(settings)}, key=len, reverse=True)
    level = logging.getLevelNamesMapping()[settings.log_level.upper()]
    stamps: list[Processor] = [
        structlog.contextvars.merge_contextvars,
        structlog.processors.add_log_level,
        structlog.processors.TimeStamper(fmt="iso", utc=True),
    ]
    rendering = _rendering(settings)
    structlog.configure(
        processors=[*stamps, *rendering],
        wrapper_class=structlog.make_filtering_bound_logger(level),
        logger_factory=lambda *_: _stderr,
        cache_logger_on_first_use=True,
    )

    handler = logging.StreamHandler(_stderr)
    handler.setFormatter(
        structlog.stdlib.ProcessorFormatter(
            foreign_pre_chain=[*stamps, structlog.stdlib.add_logger_name],
            processors=[structlog.stdlib.ProcessorFormatter.remove_processors_meta, *rendering],
        )
    )
    logging.basicConfig(handlers=[handler], level=level, force=True)
    logging.captureWarnings(True)
    for name in _VERBOSE_LOGGERS:
        logging.getLogger(name).setLevel(max(level, logging.WARNING))
    sys.excepthook = _log_crash


def _rendering(settings: Settings) -> list[Processor]:
    """Both forms print a traceback as Python does: without local variables, which may be secrets."""
    terminal = sys.stderr.isatty()
    if settings.log_format == "json" or (settings.log_format == "auto" and not terminal):
        return [structlog.processors.format_exc_info, structlog.processors.JSONRenderer(_as_json)]
    return [structlog.dev.ConsoleRenderer(colors=terminal, exception_formatter=structlog.dev.plain_traceback)]


def _as_json(line: object, **options: Any) -> str:
    """Each request writes a line, and msgspec is far quicker. `json` escapes whatever is not ASCII."""
    try:
        return msgspec.json.format(msgspec.json.encode(line), indent=0).decode("ascii")
    except (TypeError, ValueError):
        return json.dumps(line, **options)


def _secrets(settings: Settings) -> set[str]:
    urls = " ".join(filter(None, (settings.database_url, settings.migration_url, settings.redis_url)))
    passwords = {found[2] or found[4] for found in _URL_PASSWORD.finditer(urls)}
    forms = {form for password in passwords for form in (password, unquote(password))}
    secrets = {form for form in forms if len(form) >= _SHORTEST_BARE_PASSWORD}
    return secrets | {settings.admin_token} if settings.admin_token else secrets


def _log_crash(kind: type[BaseException], error: BaseException, traceback: TracebackType | None) -> None:
    if not issubclass(kind, KeyboardInterrupt):
        structlog.get_logger().critical("crashed", exc_info=(kind, error, traceback))
