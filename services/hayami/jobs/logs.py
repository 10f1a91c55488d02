"""JSON logs on standard error. They hold no document text."""

import datetime
import json
import logging
import traceback

from hayami.errors import HayamiError
from hayami.types.problems import Problem

_logger = logging.getLogger("hayami")


class _JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        time = datetime.datetime.fromtimestamp(record.created, datetime.UTC)
        line = {
            "time": time.isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "message": record.getMessage(),
            "pid": record.process,
            **getattr(record, "fields", {}),
        }
        if record.exc_info and record.exc_info[1]:
            # An exception's message may quote a document, so only its type and place are kept.
            frames = traceback.extract_tb(record.exc_info[2])
            line["exception"] = type(record.exc_info[1]).__name__
            line["frames"] = [f"{frame.filename}:{frame.lineno} {frame.name}" for frame in frames]
        return json.dumps(line)


def configure_logs(level: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_JsonLines())
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    logging.captureWarnings(True)
    _logger.setLevel(level.upper())


def log(message: str, level: int = logging.INFO, /, **fields: object) -> None:
    _logger.log(level, message, extra={"fields": fields})


def explain(error: Exception, **fields: object) -> Problem:
    """What to tell the caller. An error that was not raised on purpose is logged, and not quoted."""
    if not isinstance(error, HayamiError):
        _logger.error("internal error", exc_info=error, extra={"fields": fields})
        error = HayamiError(
            f"Hayami failed with an unexpected {type(error).__name__}.",
            remedy="The server's log says where.",
        )
    return Problem.of(error)
