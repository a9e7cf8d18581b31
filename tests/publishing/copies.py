"""Reads a copy as a browser would, with Python's HTML parser and none of the code under test."""

import posixpath
from html.parser import HTMLParser
from io import StringIO
from urllib.parse import urlsplit

from django.core.management import call_command


class Parsed(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.words = [], []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.words += data.split()

    @property
    def addresses(self):
        return [one[key] for _tag, one in self.tags for key in ("href", "src") if key in one]


def publish(olympiad, folder):
    out = StringIO()
    call_command("publish", getattr(olympiad, "pk", olympiad), str(folder), stdout=out)
    return out.getvalue()


def files_in(folder):
    found = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in found}


def pages_in(folder):
    return {name: data for name, data in files_in(folder).items() if "updated" not in name}


def text_of(folder):
    return b"\n".join(files_in(folder).values()).decode(errors="replace")


def reachable(files):
    """Follow every link from the front page. Fails at one that is not to a file of the copy."""
    seen, waiting = set(), {"index.html"} & set(files)
    while waiting:
        seen.add(name := waiting.pop())
        if name.endswith(".html"):
            assert files[name].rstrip().endswith(b"</html>"), f"{name} is cut short"
            for url in map(urlsplit, Parsed(files[name].decode()).addresses):
                assert not (url.scheme or url.netloc or url.path.startswith("/")), (name, url)
                target = posixpath.normpath(posixpath.join(posixpath.dirname(name), url.path))
                if url.path and target not in seen:
                    assert target in files, f"{name} links to {target}"
                    waiting.add(target)
    return seen
