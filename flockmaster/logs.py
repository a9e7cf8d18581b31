"""The terminal gets one line for each problem; the log file gets its traceback."""

import logging
from functools import cached_property
from pathlib import Path
from typing import Any


def one_line(error: BaseException) -> str:
    return " ".join(str(error).split())


class BriefFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = f"{self.formatTime(record, '%H:%M:%S')} {record.getMessage().strip()}"
        if record.exc_info and record.exc_info[1]:
            line += f" ({one_line(record.exc_info[1])}; more in flockmaster.log)"
        return line


class SharedFileHandler(logging.Handler):
    """A rotating file that several processes write, under a lock.

    Python's own handler would lose lines, and on Windows cannot rename a file that is open.
    """

    def __init__(self, **options: Any) -> None:
        super().__init__()
        self.options = options

    @cached_property
    def file(self) -> logging.Handler:
        # Slow to load, because it loads Redis's client, and most processes never log a line.
        from concurrent_log_handler import ConcurrentRotatingFileHandler

        handler = ConcurrentRotatingFileHandler(**self.options, keep_file_open=False)
        handler.setFormatter(self.formatter)
        return handler

    def emit(self, record: logging.LogRecord) -> None:
        try:
            self.file.emit(record)
        except Exception:
            self.handleError(record)


def configuration(folder: Path) -> dict[str, Any]:
    logging.raiseExceptions = False  # a full disk must not turn each log line into a traceback
    return {
        "version": 1,
        "disable_existing_loggers": False,
        "formatters": {
            "brief": {"()": BriefFormatter},
            "full": {"format": "%(asctime)s %(process)d %(levelname)s %(name)s: %(message)s"},
        },
        "handlers": {
            "terminal": {"class": "logging.StreamHandler", "formatter": "brief"},
            "file": {
                "()": SharedFileHandler,
                "formatter": "full",
                "filename": folder / "flockmaster.log",
                "encoding": "utf-8",
                "maxBytes": 5_000_000,
                "backupCount": 2,
            },
        },
        "root": {"handlers": ["terminal", "file"], "level": "WARNING"},
        "loggers": {
            "django": {"handlers": [], "level": "ERROR"},  # leaves out 404s
            "axes": {"level": "ERROR"},
            "kombu": {"level": "ERROR"},
            "paramiko": {"level": "CRITICAL"},  # it logs a traceback for each lost connection
        },
    }
