"""Build the judge's tables: `python -m tests.tools.words.build_table [--check] [pl] [en]`.

It needs Debian 12 on x86-64, npm, the packages in requirements.txt beside this file, and those
that debian.py names.
"""

import argparse
import gzip
from pathlib import Path

from tests.tools.words.lists import DATA, LANGUAGES, digest
from tests.tools.words.table import write_table


def build(language: str) -> dict[Path, bytes]:
    """The generated files of a language, with the table not yet compressed."""
    # Imported late, so that each language builds without the other's dictionary.
    if language == "pl":
        from tests.tools.words import polish, sgjp

        vocabulary, licence = polish.vocabulary(sgjp.lexemes()), polish.licence()
    else:
        from tests.tools.words import english

        vocabulary, licence = english.vocabulary(), english.licence()
    return {
        DATA / language / "table.gz": write_table(vocabulary, digest(language)),
        DATA / language / "LICENSE": licence.encode(),
    }


def is_current(path: Path, content: bytes) -> bool:
    """Tables are compared unpacked, since builds of zlib pack the same bytes differently."""
    if not path.exists():
        return False
    stored = path.read_bytes()
    return content == (gzip.decompress(stored) if path.suffix == ".gz" else stored)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("languages", nargs="*", default=LANGUAGES, metavar="pl|en")
    parser.add_argument("--check", action="store_true", help="write nothing; fail if files differ")
    options = parser.parse_args()
    if not set(options.languages) <= set(LANGUAGES):
        parser.error("the languages are pl and en")
    for language in options.languages:
        for path, content in build(language).items():
            if is_current(path, content):
                print(f"{path} is up to date")
            elif options.check:
                parser.exit(1, f"{path} is not what its sources give\n")
            else:
                packed = gzip.compress(content, mtime=0) if path.suffix == ".gz" else content
                path.write_bytes(packed)
                print(f"{path} rewritten")


if __name__ == "__main__":
    main()
