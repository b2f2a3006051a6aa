"""Logs go to standard error: readable on a terminal, JSON lines anywhere else."""

import sys

import structlog


def configure_logs() -> None:
    # Tracebacks are plain, because a richer one would print local variables: keys and messages.
    readable = structlog.dev.ConsoleRenderer(exception_formatter=structlog.dev.plain_traceback)
    as_json = structlog.processors.JSONRenderer(ensure_ascii=False)
    structlog.configure(
        processors=[
            structlog.processors.add_log_level,
            structlog.processors.TimeStamper("iso"),
            structlog.processors.format_exc_info,
            readable if sys.stderr.isatty() else as_json,
        ],
        logger_factory=lambda *_: structlog.PrintLogger(sys.stderr),
    )
