"""Each language's catalogue: bringing it up to date with the code, checking and compiling it."""

from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from io import BytesIO
from pathlib import Path

from babel.messages import Catalog, Message
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po
from django.utils.translation import to_locale

from flockmaster import folders
from flockmaster.translations.placeholders import faults_in
from flockmaster.translations.sources import Source
from tournaments.rules.languages import ENGLISH, LANGUAGES

TRANSLATED = [code for code in LANGUAGES if code != ENGLISH]
HEADER = "# Model-translated. docs/host/languages.md says how to correct it."
NO_DATE = datetime(2000, 1, 1, tzinfo=UTC)  # so that the same texts give the same bytes
# Babel's rules have a third form for whole millions, which no count here reaches.
TWO_FORMS = "nplurals=2; plural=(n != 1);"
PLURALS = {"fr": "nplurals=2; plural=(n > 1);", "zh_Hans": "nplurals=1; plural=0;"}

Key = tuple[str | None, tuple[str, ...]]  # the context, and the text with any plural


def po_file(language: str) -> Path:
    return folders.ASSETS / "locale" / to_locale(language) / "LC_MESSAGES" / "django.po"


def read(language: str) -> Catalog:
    """Raises `PoFileError` for a line that cannot be read."""
    if not po_file(language).exists():
        return _empty(to_locale(language))
    text = po_file(language).read_text(encoding="utf-8-sig")  # Notepad may add a byte-order mark
    return read_po(BytesIO(text.encode()), to_locale(language), abort_invalid=True)


def updated(old: Catalog, sources: Iterable[Source]) -> Catalog:
    """The texts that the code has now, each with its translation if `old` has one."""
    known, new = {_key(one): one for one in old if one.id}, _empty(str(old.locale))
    for key, file in _wanted(sources).items():
        context, texts = key
        nothing = ("",) * new.num_plurals if texts[1:] else ""
        string = known[key].string if key in known else nothing
        message = new.add(texts if texts[1:] else texts[0], string, [(file, 0)], context=context)
        # Babel's guesses at the kind of placeholder are replaced by `faults_in`.
        message.flags = {"fuzzy"} if key in known and known[key].fuzzy else set()
    return new


def problems_in(catalogue: Catalog, sources: Iterable[Source]) -> Iterator[str]:
    wanted, known = _wanted(sources), {_key(one): one for one in catalogue if one.id}
    yield from (f"“{key[1][0]}” is no longer used" for key in known if key not in wanted)
    for key in wanted:
        message, text = known.get(key), key[1][0]
        if message is None or not _is_translated(message):
            yield f"“{text}” is not translated"
        else:
            yield from (f"“{text}”: {fault}" for fault in _faults(message))


def compiled(catalogue: Catalog) -> bytes:
    """A faulty translation is left out, so that its page shows English and does not fail."""
    sound, buffer = _empty(str(catalogue.locale)), BytesIO()
    for message in catalogue:
        if message.id and _is_translated(message) and not _faults(message):
            sound.add(message.id, message.string, context=message.context)
    write_mo(buffer, sound)
    return buffer.getvalue()


def save(language: str, catalogue: Catalog) -> None:
    file, buffer = po_file(language), BytesIO()
    write_po(buffer, catalogue, width=0, include_lineno=False)
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(buffer.getvalue())
    file.with_suffix(".mo").write_bytes(compiled(catalogue))


def _empty(locale: str) -> Catalog:
    catalogue = Catalog(
        locale,
        header_comment=HEADER,
        project="Flockmaster",
        version="1",
        msgid_bugs_address="none",
        creation_date=NO_DATE,
        revision_date=NO_DATE,
        last_translator="a language model",
        language_team="none",
        fuzzy=False,
    )
    catalogue.mime_headers = [("Plural-Forms", PLURALS.get(locale, TWO_FORMS))]
    return catalogue


def _wanted(sources: Iterable[Source]) -> dict[Key, str]:
    """Each text with the first file that has it. A singular also serves where it has no plural."""
    first: dict[tuple[str | None, str], Source] = {}
    for one in sources:
        earlier = first.setdefault((one.context, one.text), one)
        if one.plural and not earlier.plural:
            first[one.context, one.text] = one
    return {
        (one.context, (one.text, one.plural) if one.plural else (one.text,)): one.file
        for one in first.values()
    }


def _key(message: Message) -> Key:
    return message.context, _forms(message.id)


def _forms(texts: str | Iterable[str] | None) -> tuple[str, ...]:
    return (texts or "",) if texts is None or isinstance(texts, str) else tuple(texts)


def _is_translated(message: Message) -> bool:
    return all(_forms(message.string)) and not message.fuzzy


def _faults(message: Message) -> list[str]:
    return list(faults_in(_forms(message.id), _forms(message.string)))
