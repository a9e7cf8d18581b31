"""The catalogues have every text of the code, no other, and the right placeholders."""

import gettext
from functools import cache
from io import BytesIO

import pytest
from babel.messages import Catalog

from flockmaster.translations import catalogues
from flockmaster.translations.placeholders import faults_in
from flockmaster.translations.sources import Source, in_python, in_template, marked_texts

FIX = "Run ./serve translations, fill in what it lists, and run it again."


@cache
def sources():
    return list(marked_texts())


def texts_in(compiled):
    texts = gettext.GNUTranslations(BytesIO(compiled))._catalog
    return {key: text for key, text in texts.items() if key}


@pytest.mark.parametrize("language", catalogues.TRANSLATED)
def test_a_catalogue_is_whole_and_compiled(language):
    catalogue = catalogues.read(language)
    assert list(catalogues.problems_in(catalogue, sources())) == [], FIX
    on_disk = catalogues.po_file(language).with_suffix(".mo").read_bytes()
    assert texts_in(on_disk) == texts_in(catalogues.compiled(catalogue)), FIX


def test_a_missing_a_stale_and_a_faulty_text_are_each_found():
    catalogue = Catalog("de")
    catalogue.add("Gone", "Weg")
    catalogue.add("Hello, %(name)s", "Hallo, %(Name)s")
    catalogue.add("Unsure", "Unsicher", flags=["fuzzy"])
    wanted = [Source(text, None, None, "a.py") for text in ("New", "Hello, %(name)s", "Unsure")]
    assert list(catalogues.problems_in(catalogue, wanted)) == [
        "“Gone” is no longer used",
        "“New” is not translated",
        "“Hello, %(name)s”: it lacks %(name)s",
        "“Hello, %(name)s”: it has %(Name)s, which the English has not",
        "“Unsure” is not translated",
    ]
    assert texts_in(catalogues.compiled(catalogue)) == {"Gone": "Weg"}


@pytest.mark.parametrize(
    ("english", "forms", "is_sound"),
    [
        (["One name", "%(count)d names"], ["%(count)d nom", "%(count)d noms"], True),
        (["One name", "%(count)d names"], ["一个名字"], False),
        (["%(count)d games"], ["%(count)s Partien"], False),
        (["{0} beat {1}."], ["{1} verlor gegen {0}."], True),
        (["{0} beat {1}."], ["{0} gewann."], False),
        (["{time} left"], ["noch {time"], False),
        (["%s of %s"], ["%s"], False),
        (["Half"], ["50 %"], False),
        (["Run <code>%(it)s</code>"], ["Starte %(it)s"], False),
        (["Delete it?"], ['"Löschen"?'], False),
    ],
)
def test_placeholders_and_markup_must_match(english, forms, is_sound):
    assert (list(faults_in(english, forms)) == []) is is_sound


def test_every_way_of_marking_a_text_is_found():
    template = """{% load i18n %}{% translate "It's 5%" %} {{ a|default:_("None") }}
        {% translate "Next" context "heading" %}
        {% blocktranslate trimmed count n=1 %}
          One "game"
        {% plural %}{{ n }} games{% endblocktranslate %}"""
    assert [one[:3] for one in in_template(template, "")] == [
        ("It's 5%%", None, None),
        ("None", None, None),
        ("Next", None, "heading"),
        ('One "game"', "%(n)s games", None),
    ]
    code = '_("a" "b"); _(c); ngettext_lazy("d", "e", "n"); x.pgettext("f", "g")'
    expected = [("ab", None, None), ("d", "e", None), ("g", None, "f")]
    assert [one[:3] for one in in_python(code, "")] == expected
