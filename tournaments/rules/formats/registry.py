"""The formats by key."""

from games.messages import _, catalogue
from tournaments.rules.formats.base import StageFormat
from tournaments.rules.results import StageResults

FORMATS: dict[str, StageFormat] = {}


class UnknownFormat(ValueError):
    pass


def register(format_: StageFormat) -> None:
    if format_.key in FORMATS:
        raise ValueError(f"The format {format_.key} is already registered.")
    FORMATS[str(format_.key)] = format_
    catalogue("format", **{format_.key: format_.name})  # the log stores format names


def get_format(key: str) -> StageFormat:
    if key not in FORMATS:
        message = _("Choose one of these formats: %(formats)s.")
        raise UnknownFormat(message % {"formats": ", ".join(FORMATS)})
    return FORMATS[key]


def format_of(stage: StageResults) -> StageFormat:
    return get_format(stage.format).variant(stage.pools, stage.plate)
