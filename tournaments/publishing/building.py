"""Brings an inventory's sections up to date, rendering only those whose rows have changed.

It holds no lock and no transaction. Each version is read before its pages, so a change made
meanwhile leaves the section outdated, and the next run renders it again.
"""

from collections import deque
from collections.abc import Callable
from dataclasses import replace

from django.utils import timezone

from tournaments.core.languages import in_english, in_language
from tournaments.core.long_work import Progress, unwatched
from tournaments.models import Event, Olympiad
from tournaments.publishing import versions
from tournaments.publishing.crawling import Crawl, static_file
from tournaments.publishing.inventory import Inventory
from tournaments.publishing.processes import sharing, taking
from tournaments.publishing.routes import INDEX, Part
from tournaments.publishing.versions import digest
from tournaments.publishing.visitor import Visitor

MOST_PASSES = 5


class Outdated(Exception):
    """The olympiad changed in such a way that what was rendered must not go out."""


def build(
    olympiad: Olympiad | None, inventory: Inventory, progress: Progress = unwatched
) -> dict[str, str]:
    """Return the hashes of all the copy's files by name. There are none unless it is public."""
    if olympiad is None or not olympiad.public:
        inventory.sections = {}
        return {}
    return Build(olympiad, inventory).run(progress)


def check_settings(olympiad: Olympiad) -> None:
    """Raises `Outdated` if its settings, which say what is private, have changed."""
    now = Olympiad.objects.filter(pk=olympiad.pk).first()
    if now is None or versions.settings_version(now) != versions.settings_version(olympiad):
        raise Outdated


class Build:
    def __init__(self, olympiad: Olympiad, inventory: Inventory) -> None:
        self.olympiad, self.inventory = olympiad, inventory
        self.common = versions.code_version(), versions.settings_version(olympiad)
        self.whole = digest(self.common, versions.whole_version(olympiad))
        self.versions = versions.event_versions(olympiad.pk)
        self.scopes: dict[str, tuple[Part, int | None]] = {
            f"{part} {event}": (part, event)
            for event in self.versions
            for part in (Part.PLAY, Part.EVENT)
        } | {Part.OLYMPIAD: (Part.OLYMPIAD, None)}
        self.sections = inventory.sections = {
            key: section for key, section in inventory.sections.items() if key in self.scopes
        }

    def run(self, progress: Progress) -> dict[str, str]:
        outdated = [key for key in self.scopes if not self._is_current(key)]
        self._render_events([key for key in outdated if key != Part.OLYMPIAD], progress)
        if Part.OLYMPIAD in outdated:
            self.render(Part.OLYMPIAD, self._files().__contains__)
        for _pass in range(MOST_PASSES):
            files = self._files()
            mislinked = [
                key
                for key, section in self.sections.items()
                if any((name in files) != linked for name, linked in section.outside.items())
            ]
            if not mislinked:
                check_settings(self.olympiad)
                if INDEX in files:
                    return files | self._assets()
            for key in mislinked:
                self.render(key, files.__contains__)
        raise Outdated

    def _version(self, key: str) -> str:
        part, event = self.scopes[key]
        if event is None:
            return self.whole
        of_olympiad = self.olympiad.token if part == Part.EVENT else ""
        return digest(self.common, self.versions[event], of_olympiad)

    def _is_current(self, key: str) -> bool:
        section, (part, pk) = self.sections.get(key), self.scopes[key]
        if not section or section.failed:
            return False
        if not all(self.inventory.has(*file) for file in section.files.items()):
            return False
        if section.version != self._version(key) and part == Part.PLAY:
            event = self._event(pk)
            if event and section.content == self._content(event) and self._unchanged(event):
                section.version = self._version(key)
        return section.version == self._version(key)

    def _render_events(self, keys: list[str], progress: Progress) -> None:
        waiting, done = deque(keys), set()
        with sharing(waiting, self.olympiad.pk, self.inventory) as by_others:
            for key in taking(waiting):
                progress(1 - (len(waiting) + 1) / len(keys))
                self.render(key)
                done.add(key)
        self.sections.update(by_others)
        for key in set(keys) - done - set(by_others):
            self.render(key)

    def render(self, key: str, exists: Callable[[str], bool] = lambda name: True) -> None:
        """Without `exists`, it links to other sections' files on trust, and `run` checks that."""
        part, pk = self.scopes[key]
        check_settings(self.olympiad)
        event = self._event(pk)
        if pk and not event:  # deleted meanwhile
            self.sections.pop(key, None)
            return
        content = self._content(event) if event and part == Part.PLAY else ""
        with (
            in_language(self.olympiad.language),
            timezone.override(self.olympiad.time_zone),
        ):
            visitor = Visitor(self.olympiad, event)
            section = Crawl(visitor, part, self.inventory, self.sections.get(key)).run(exists)
        # If a result came and was cleared again meanwhile, the rows would match but not the pages.
        content = content if event and self._unchanged(event) else ""
        self.sections[key] = replace(section, version=self._version(key), content=content)

    def _event(self, pk: int | None) -> Event | None:
        return self.olympiad.events.filter(pk=pk).first() if pk else None

    def _content(self, event: Event) -> str:
        with in_english():
            return digest(self.common, versions.content_version(event))

    def _unchanged(self, event: Event) -> bool:
        return Event.objects.filter(pk=event.pk, token=event.token).exists()

    def _files(self) -> dict[str, str]:
        return {name: h for one in self.sections.values() for name, h in one.files.items()}

    def _assets(self) -> dict[str, str]:
        names = {name for section in self.sections.values() for name in section.assets}
        found = {f"static/{name}": static_file(name) for name in sorted(names)}
        return {
            name: self.inventory.keep(name, at.read_bytes()) for name, at in found.items() if at
        }
