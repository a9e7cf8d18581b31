from typing import Any

from babel.messages.pofile import PoFileError
from django.core.management import CommandError

from flockmaster.management import base
from flockmaster.translations import catalogues
from flockmaster.translations.sources import marked_texts


class Command(base.Command):
    help = "Add new texts to each language's .po file, drop unused ones, and compile the rest."

    def handle(self, **options: Any) -> str:
        sources, found, problems = list(marked_texts()), {}, []
        for language in catalogues.TRANSLATED:  # all are read before any is written
            try:
                found[language] = catalogues.updated(catalogues.read(language), sources)
            except (PoFileError, UnicodeError) as error:
                file = catalogues.po_file(language)
                raise CommandError(f"{file} cannot be read as a UTF-8 .po file: {error}") from error
        for language, catalogue in found.items():
            catalogues.save(language, catalogue)
            problems += [f"{language}: {one}" for one in catalogues.problems_in(catalogue, sources)]
        if problems:
            raise CommandError("\n".join([*problems, "Pages show these texts in English."]))
        return "The translations are compiled. Start Flockmaster again to see them."
