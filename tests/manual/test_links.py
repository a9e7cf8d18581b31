"""The Markdown itself, as it is read in a checkout."""

from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from django.urls import get_resolver
from markdown_it import MarkdownIt

from docs.make_pictures import PICTURES
from tournaments.manual.queries import manual_page
from tournaments.manual.topics import PAGES_ABOUT, TOPIC_OF

ROOT = Path(__file__).resolve().parents[2]
DOCS = ROOT / "docs"
PAGES = sorted(DOCS.rglob("*.md"))
each_page = pytest.mark.parametrize(
    "source", [ROOT / "README.md", *PAGES], ids=lambda page: page.relative_to(ROOT).as_posix()
)


def parts_of(page):
    for token in MarkdownIt("commonmark").enable("table").parse(page.read_text(encoding="utf-8")):
        yield token
        yield from token.children or ()


def links_in(page):
    """Each relative link and picture, as a file and an anchor."""
    for part in parts_of(page):
        url = urlsplit(part.attrs.get("href") or part.attrs.get("src") or "")
        if not url.scheme and (url.path or url.fragment):
            yield (page.parent / unquote(url.path)).resolve() if url.path else page, url.fragment


def anchors_of(page):
    return manual_page(page.relative_to(DOCS).with_suffix("").as_posix()).anchors


@each_page
def test_every_link_and_picture_resolves(source):
    broken = [
        f"{file}#{anchor}"
        for file, anchor in links_in(source)
        if not file.is_file() or (anchor and anchor not in anchors_of(file))
    ]
    assert broken == []


@each_page
def test_a_page_has_no_html_and_describes_its_pictures(source):
    parts = list(parts_of(source))
    assert [part.content for part in parts if part.type.startswith("html_")] == []
    assert all(part.content for part in parts if part.type == "image")


def test_the_first_page_links_to_every_other():
    linked = {file for file, _anchor in links_in(DOCS / "README.md")}
    assert set(PAGES) - linked == {DOCS / "README.md"}


def test_the_pictures_are_those_that_are_used_and_that_the_script_makes():
    made = {DOCS / "pictures" / f"{name}.png" for name in PICTURES}
    used = {file for page in PAGES for file, _anchor in links_in(page) if file.suffix == ".png"}
    assert set(DOCS.rglob("*.png")) == made == used
    assert sum(file.stat().st_size for file in made) < 1_500_000


def test_every_topic_is_in_the_manual():
    for topic in PAGES_ABOUT:
        name, _mark, anchor = topic.partition("#")
        assert DOCS / f"{name}.md" in PAGES, topic
        assert not anchor or anchor in manual_page(name).anchors, topic


def test_every_url_name_is_real_and_has_one_topic():
    assert sorted(" ".join(PAGES_ABOUT.values()).split()) == sorted(TOPIC_OF)
    assert [name for name in TOPIC_OF if name not in get_resolver().reverse_dict] == []
