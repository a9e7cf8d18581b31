"""Makes a destination hold a copy's files, and touches no others.

The destination has a list of the files that are ours, and a name is listed before it is written.
New files go first, as nothing links to them yet. Then come changed files, and then removals. So
wherever a run is cut off, no page that a reader can reach links to a missing one.
"""

import json
import re
from collections.abc import Callable, Iterable
from pathlib import PurePosixPath
from posixpath import dirname, join
from typing import NamedTuple

from django.utils.translation import gettext as _

from tournaments.publishing import stamps
from tournaments.publishing.inventory import Inventory, hash_of
from tournaments.publishing.problems import NotPublished, Problem
from tournaments.publishing.routes import INDEX
from tournaments.publishing.stores.base import PART, Store
from tournaments.publishing.stores.connections import Connections

LIST = "flockmaster-copy.json"
INSIDE = re.compile(r"(\w[\w.-]*/)*\w[\w.-]*", re.ASCII)  # a name that cannot leave the folder
OUR_PAGE = b'class="public-copy'  # in `_footer.html`
FEW = 4  # names, which are quicker to try than to list their folder


class Sent(NamedTuple):
    files: int  # in the copy
    written: int
    size: int  # of those written, in bytes
    removed: int


class Sender:
    def __init__(self, connections: Connections, inventory: Inventory, identity: str) -> None:
        self.connections, self.store = connections, connections.first
        self.inventory, self.identity = inventory, identity
        self.listed = set(inventory.sent)
        self.sizes: list[int] = []

    def survey(self, thorough: bool, removing: bool = False) -> None:
        """Learn what is there. If the last update was ours and ended well, the inventory knows."""
        inventory, stamp = self.inventory, self.store.read(stamps.SCRIPT)
        same = inventory.olympiad == self.identity
        known = same and stamp is not None and hash_of(stamp) in inventory.stamps
        if known and inventory.settled and not (thorough or removing):
            return
        self.listed = self._read_list()
        index = self.store.read(INDEX)
        if index is not None and (INDEX not in self.listed or (index and OUR_PAGE not in index)):
            if not removing:
                raise NotPublished(Problem.FOREIGN_FILE, f"({INDEX})")
            self._write_list(self.listed - {INDEX})  # it must not keep the other pages public
        there = self._names_beside(self.listed)
        for name in there & {name + PART for name in self.listed}:
            self.store.remove(name)
        if self.connections.destination.remote:
            hashes = inventory.sent if known else {}
        else:
            hashes = {name: hash_of(self.store.read(name) or b"") for name in there & self.listed}
        inventory.sent = {name: hashes.get(name, "") for name in there & self.listed}
        if not same:
            inventory.olympiad, inventory.sections, inventory.current_at = self.identity, {}, None

    def _read_list(self) -> set[str]:
        if (content := self.store.read(LIST)) is None:
            return set()
        try:
            found = json.loads(content)
            identity, names = found["olympiad"], set(filter(INSIDE.fullmatch, found["files"]))
        except (ValueError, TypeError, KeyError):
            detail = _("%(name)s is damaged. Choose an empty folder.") % {"name": LIST}
            raise NotPublished(Problem.FOREIGN_FILE, detail) from None
        if identity != self.identity:
            raise NotPublished(Problem.ANOTHER_COPY, _("Choose another folder, or empty this one."))
        return names

    def _names_beside(self, names: Iterable[str]) -> set[str]:
        folders = set(map(dirname, names))
        return {join(folder, name) for folder in folders for name in self.store.names_in(folder)}

    def send(self, files: dict[str, str], stamp: dict[str, bytes], watch: Callable) -> Sent:
        """`files` are hashes by name, of files that are in the outbox unless they were sent."""
        inventory, sent = self.inventory, self.inventory.sent
        unchanged = sent == files | {name: sent.get(name) or "missing" for name in stamp}
        if unchanged and self.listed == set(sent) and inventory.settled:
            return Sent(len(sent), 0, 0, 0)
        files = files | {name: inventory.keep(name, content) for name, content in stamp.items()}
        new = [name for name in files if name not in sent]
        changed = [name for name in files if name in sent and sent[name] != files[name]]
        gone = [name for name in sent if name not in files]
        self._check_free([name for name in new if name not in self.listed])

        sent.update(dict.fromkeys(changed, ""))  # if this run is killed, they may be old or new
        inventory.settled = False
        inventory.stamps = [*inventory.stamps, files.get(stamps.SCRIPT, "")]
        inventory.save()

        def write(store: Store, name: str) -> None:
            source = inventory.waiting(name, files[name])
            store.write(name, source)
            sent[name] = files[name]
            self.sizes.append(source.stat().st_size)

        def remove(store: Store, name: str) -> None:
            store.remove(name)
            del sent[name]

        if new:
            self.store.make_folder("")
            self._write_list(self.listed | set(new))
        for folder in sorted(set(map(dirname, new)) - set(map(dirname, sent)) - {""}):
            self.store.make_folder(folder)
        last = [INDEX, *stamp]
        for names, step in (
            ([name for name in new if name in stamp], write),  # by which a retry knows the place
            ([name for name in new if name not in last], write),
            ([name for name in changed if name not in last], write),
            ([name for name in (*new, *changed) if name == INDEX], write),
            ([name for name in gone if name == INDEX], remove),
            ([name for name in gone if name != INDEX], remove),
            ([name for name in changed if name in stamp], write),
        ):
            self.connections.each(names, step, watch)
        for folder in sorted(_folders(self.listed) - _folders(files), reverse=True):
            self.store.remove_if_empty(folder)
        self._write_list(set(files))
        inventory.settled, inventory.stamps = True, inventory.stamps[-1:]
        return Sent(len(files), len(self.sizes), sum(self.sizes), len(gone))

    def _check_free(self, names: list[str]) -> None:
        if len(names) <= FEW:
            taken = [name for name in names if self.store.read(name) is not None]
        else:
            there = {name.lower() for name in self._names_beside(names)}  # some disks ignore case
            taken = [name for name in names if name.lower() in there]
        if taken:
            raise NotPublished(Problem.FOREIGN_FILE, f"({taken[0]})")

    def _write_list(self, names: set[str]) -> None:
        if names == self.listed:
            return
        if names:
            content = list_of(self.identity, names)
            self.store.write(LIST, self.inventory.waiting(LIST, self.inventory.keep(LIST, content)))
        else:
            self.store.remove(LIST)
        self.listed = names


def list_of(identity: str, names: Iterable[str]) -> bytes:
    return json.dumps({"olympiad": identity, "files": sorted(names)}).encode()


def _folders(names: Iterable[str]) -> set[str]:
    folders = set(map(dirname, names))
    parents = {str(parent) for folder in folders for parent in PurePosixPath(folder).parents}
    return (folders | parents) - {"", "."}
