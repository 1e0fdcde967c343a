"""Brings the catalogues up to date with the source, and compiles them: `nox -s locales`.

Name a new language, as in `nox -s locales -- de`, to begin its catalogue.
"""

import sys
from datetime import UTC, datetime
from io import BytesIO
from pathlib import Path

from babel.messages import Catalog, extract, mofile, pofile

from boardrules.planetaire import CARDS

PACKAGE = Path(__file__).parents[2] / "src" / "boardrules"
FOLDER = PACKAGE / "locales"
KEYWORDS = {"phrase": (1,), "plural": (1, 2), "in_context": ((1, "c"), 2), "Translatable": (1,)}
# Babel's own header has dates, which would change the compiled file, and blanks to fill in.
HEADER = r"""msgid ""
msgstr ""
"Language: {0.locale_identifier}\n"
"Content-Type: text/plain; charset=utf-8\n"
"Plural-Forms: {0.plural_forms}\n"

"""


def source_messages():
    template = Catalog()
    for file in sorted(PACKAGE.rglob("*.py")):
        place = [(file.relative_to(PACKAGE).as_posix(), None)]
        for _, text, notes, context in extract.extract_from_file("python", file, KEYWORDS):
            template.add(text, locations=place, auto_comments=notes, context=context)
    # A card's name is worked out from its id, and its facts are plain text in a table.
    for card in CARDS:
        for text in (card.name, *card.facts):
            template.add(str(text), locations=[(f"planetaire/{card.id}", None)])
    return template


def read(file):
    with file.open("rb") as source:
        return pofile.read_po(source, locale=file.stem)


def compiled(catalogue):
    catalogue.project, catalogue.version = "boardrules", ""
    catalogue.last_translator = catalogue.language_team = catalogue.msgid_bugs_address = ""
    catalogue.creation_date = catalogue.revision_date = datetime(2026, 1, 1, tzinfo=UTC)
    written = BytesIO()
    mofile.write_mo(written, catalogue)
    return written.getvalue()


def main(new_languages):
    template = source_messages()
    for file in {*FOLDER.glob("*.po"), *(FOLDER / f"{name}.po" for name in new_languages)}:
        catalogue = read(file) if file.exists() else Catalog(file.stem, fuzzy=False)
        catalogue.update(template, no_fuzzy_matching=True, update_creation_date=False)
        written = BytesIO()
        pofile.write_po(written, catalogue, width=100, ignore_obsolete=True, omit_header=True)
        file.write_bytes(HEADER.format(catalogue).encode() + written.getvalue())
        file.with_suffix(".mo").write_bytes(compiled(read(file)))


if __name__ == "__main__":
    main(sys.argv[1:])
