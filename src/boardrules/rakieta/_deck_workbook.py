"""The cells of an .xlsx, .xls or .ods workbook, read by python-calamine in a process of its own.

calamine sets memory aside for a sheet's whole rectangle before anyone can ask how large that is.
A file of 2 KB with a cell in the far corner aborts the process, which must not be the caller's.
This file is also the script that the other process runs, so it imports nothing of the library.
"""

import io
import json
import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import Final, TypeAlias

Cell: TypeAlias = str | list[str]
"""Text or a whole number's digits. Any other value is in a list, as its format is unknown."""
Sheets: TypeAlias = dict[str, list[list[Cell]]]

MOST_UNPACKED: Final = 20_000_000
MOST_CELLS: Final = 1_000_000
_MOST_MEMORY: Final = 400_000_000
_MOST_SECONDS: Final = 30
_EXACT_DIGITS: Final = 15
_REFUSED, _TOO_LARGE = 1, 2  # Python exits with 1 on any exception


def sheets_of(workbook: bytes) -> Sheets | None:
    """The visible sheets by name, or None if calamine refuses. Past a limit, OverflowError."""
    import subprocess  # slow to import, and CSV does without

    import python_calamine

    packages = str(Path(python_calamine.__file__).parents[1])
    try:
        done = subprocess.run(
            [sys.executable, "-P", __file__],
            env=os.environ | {"PYTHONPATH": packages, "RUST_BACKTRACE": "0"},
            input=workbook,
            capture_output=True,
            timeout=_MOST_SECONDS,
        )
    except subprocess.TimeoutExpired:
        raise OverflowError from None
    if done.returncode not in (0, _REFUSED):
        raise OverflowError
    return None if done.returncode else json.loads(done.stdout)


def _read(file: io.BytesIO) -> Sheets:
    from zipfile import ZipFile

    from python_calamine import SheetTypeEnum, SheetVisibleEnum, load_workbook

    if file.getvalue().startswith(b"PK"):
        _limit(sum(part.file_size for part in ZipFile(file).infolist()), MOST_UNPACKED)
    file.seek(0)
    book, sheets, cells = load_workbook(file), {}, 0
    for about in book.sheets_metadata:
        if about.typ == SheetTypeEnum.WorkSheet and about.visible == SheetVisibleEnum.Visible:
            sheet = book.get_sheet_by_name(about.name, load_merged_cells=False)
            last_row, last_column = sheet.end or (0, 0)
            cells += (last_row + 1) * (last_column + 1)
            _limit(cells, MOST_CELLS)
            rows = sheet.to_python(skip_empty_area=False, preserve_errors=True)
            sheets[about.name] = [list(map(_cell, row)) for row in rows]
    return sheets


def _cell(value: object) -> Cell:
    if isinstance(value, str):
        return value
    if type(value) in (int, float) and (digits := f"{value:.{_EXACT_DIGITS}g}") == f"{value:.0f}":
        return digits
    return [str(getattr(value, "value", value))]  # an error such as #NAME? has its text there


def _limit(size: int, most: int) -> None:
    if size > most:
        sys.exit(_TOO_LARGE)


if __name__ == "__main__":
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with suppress(ValueError):  # the limit is lower already
            resource.setrlimit(resource.RLIMIT_DATA, (_MOST_MEMORY, _MOST_MEMORY))
    try:
        text = json.dumps(_read(io.BytesIO(sys.stdin.buffer.read())))
    except MemoryError:
        sys.exit(_TOO_LARGE)
    _limit(len(text), MOST_UNPACKED)
    sys.stdout.write(text)
