"""Removing an anonymised person's name from presets, which are in no olympiad."""

from collections.abc import Callable, Collection
from itertools import count

from tournaments.models import Official, Role
from tournaments.models.presets import Preset
from tournaments.rules.result_buttons import MAX_LABEL


def replace_in_presets(olympiads: Collection[int], replace: Callable[[str], str]) -> None:
    """Applies `replace` to the names and labels in the presets of these olympiads' owners."""
    owners = Official.objects.filter(olympiad__in=olympiads, role=Role.OWNER).values("user")
    longest = Preset._meta.get_field("name").max_length or 0
    for preset in Preset.objects.filter(organiser__in=owners):
        if (name := replace(preset.name)) != preset.name:
            taken = Preset.objects.filter(organiser=preset.organiser_id)
            preset.name = _unused(name, longest, set(taken.values_list("name", flat=True)))
            preset.save(update_fields=["name"])
        buttons = preset.settings.get("result_buttons", ())
        for button in buttons:
            if (label := replace(button["label"])) != button["label"]:
                button["label"] = _unused(label, MAX_LABEL, {other["label"] for other in buttons})
                preset.save(update_fields=["settings"])


def _unused(text: str, longest: int, taken: Collection[str]) -> str:
    endings = (f" {number}" if number > 1 else "" for number in count(1))
    shortened = (text[: longest - len(ending)].rstrip() + ending for ending in endings)
    return next(one for one in shortened if one not in taken)
