"""The terminal gets one line for each problem; the log file gets its traceback."""

import logging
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
                "class": "logging.handlers.RotatingFileHandler",
                "formatter": "full",
                "filename": folder / "flockmaster.log",
                "encoding": "utf-8",
                "maxBytes": 5_000_000,
                "backupCount": 2,
                "delay": True,
            },
        },
        "root": {"handlers": ["terminal", "file"], "level": "WARNING"},
        "loggers": {
            "django": {"handlers": [], "level": "ERROR"},  # leaves out 404s
            "axes": {"level": "ERROR"},
            "kombu": {"level": "ERROR"},
        },
    }
