"""Brings the catalogues up to date with the source, and compiles them: `nox -s locales`.

Name a new language, as in `nox -s locales -- de`, to begin its catalogue.
"""

import sys
from io import BytesIO
from pathlib import Path

from babel.messages import Catalog, extract, mofile, pofile

PACKAGE = Path(__file__).parents[2] / "src" / "boardrules"
FOLDER = PACKAGE / "locales"
KEYWORDS = {"phrase": (1,), "plural": (1, 2), "in_context": ((1, "c"), 2), "Translatable": (1,)}


def source_messages():
    template = Catalog()
    for file in sorted(PACKAGE.rglob("*.py")):
        place = [(file.relative_to(PACKAGE).as_posix(), None)]
        for _, text, notes, context in extract.extract_from_file("python", file, KEYWORDS):
            template.add(text, locations=place, auto_comments=notes, context=context)
    return template


def read(file):
    with file.open("rb") as source:
        return pofile.read_po(source, locale=file.stem)


def compiled(catalogue):
    written = BytesIO()
    mofile.write_mo(written, catalogue)
    return written.getvalue()


def main(new_languages):
    template = source_messages()
    for file in {*FOLDER.glob("*.po"), *(FOLDER / f"{name}.po" for name in new_languages)}:
        catalogue = read(file) if file.exists() else Catalog(file.stem, fuzzy=False)
        catalogue.update(template, no_fuzzy_matching=True, update_creation_date=False)
        with file.open("wb") as target:
            pofile.write_po(target, catalogue, width=100, ignore_obsolete=True)
        file.with_suffix(".mo").write_bytes(compiled(read(file)))


if __name__ == "__main__":
    main(sys.argv[1:])
