"""Logs go to standard error: readable on a terminal, JSON lines anywhere else.

They hold no keys, phone numbers or addresses. No pattern finds every street address, so what a
shopper wrote is never logged, and nor is an exception's message, which may quote it.
"""

import logging
import re
import sys
import traceback
from collections.abc import Iterator

import structlog
from structlog.processors import ExceptionRenderer
from structlog.typing import EventDict, ExcInfo, Processor, WrappedLogger

_PRIVATE = re.compile(
    r"""
      (?<=Bearer\ )\S+ | \b(?:zgs?_|whsec_|sk-|eyJ)[\w.*+/=-]+     # keys and signed quotes
    | (?<=://)[^/@\s]+(?=@)                                       # a password in a URL
    | \b[\w.+-]{1,64}@[\w-]+\.[\w.]+                              # e-mail
    | (?<![\w.-])(?!\d{4}-\d\d-\d\d)\+?\d(?:[ ()-]{0,2}\d){8,14}(?!\w)  # phones, but not dates
    """,
    re.VERBOSE | re.ASCII,
)


def _mask(logger: WrappedLogger, method: str, event: EventDict) -> EventDict:
    """Names that start with _ are structlog's own."""
    return {name: value if name[0] == "_" else _masked(value) for name, value in event.items()}


def _masked(value: object) -> object:
    if value is None or isinstance(value, int | float):
        return value
    return _PRIVATE.sub("[hidden]", str(value))


def _where(error: BaseException, seen: set[int]) -> Iterator[str]:
    """Format a traceback and its causes, with each exception's type but not its message."""
    seen.add(id(error))
    grouped = error.exceptions if isinstance(error, BaseExceptionGroup) else ()
    for earlier in (error.__cause__ or error.__context__, *grouped):
        if earlier is not None and id(earlier) not in seen:
            yield from _where(earlier, seen)
    yield from traceback.format_tb(error.__traceback__)
    yield f"{type(error).__name__}\n"


def _traceback(exc_info: ExcInfo) -> str:
    return "Traceback (most recent call last):\n" + "".join(_where(exc_info[1], set()))


def _standard_error(*_: object) -> logging.Logger:
    """Unlike a print it never raises, so a full disk costs the log and not the reply."""
    logger = logging.Logger("zhanggui")
    logger.addHandler(logging.StreamHandler())
    return logger


def configure_logs() -> None:
    readable = structlog.dev.ConsoleRenderer(exception_formatter=structlog.dev.plain_traceback)
    processors: list[Processor] = [
        structlog.processors.add_log_level,
        ExceptionRenderer(_traceback),
        _mask,
        structlog.processors.TimeStamper("iso"),
    ]
    as_json = structlog.processors.JSONRenderer(ensure_ascii=False)
    renderer = readable if sys.stderr.isatty() else as_json
    structlog.configure(processors=[*processors, renderer], logger_factory=_standard_error)

    # What uvicorn and other libraries log, a route's crash above all, takes the same way.
    handler = logging.StreamHandler()
    handler.setFormatter(
        structlog.stdlib.ProcessorFormatter(renderer, foreign_pre_chain=processors)
    )
    logging.getLogger("uvicorn").handlers = [handler]
    handler.setLevel(logging.WARNING)
    logging.lastResort = handler
