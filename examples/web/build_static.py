"""Builds a folder of static files in which the same pages play against bots, with no server."""

import argparse
import shutil
import subprocess
import tarfile
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

import boardrules

HERE = Path(__file__).parent
PYODIDE = "pyodide@314.0.8"
PYODIDE_FILES = [
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "pyodide-lock.json",
    "python_stdlib.zip",
]
DEPENDENCIES = ["attrs", "cattrs", "typing_extensions"]
NOTICE = f"""The files here are from the npm package {PYODIDE}, unchanged.
Pyodide is under the Mozilla Public License 2.0: https://github.com/pyodide/pyodide
It holds CPython, which is under the PSF License: https://docs.python.org/3/license.html
"""


def build(folder: Path) -> int:
    """Write the site into `folder`, and return its size in bytes."""
    with TemporaryDirectory() as scratch:
        site = Path(scratch, "site")
        shutil.copytree(HERE / "static", site)
        shutil.copytree(HERE / "no_server", site, dirs_exist_ok=True)
        _fetch_pyodide(site / "pyodide", scratch)
        with ZipFile(site / "python.zip", "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
            for name, file in _python_files():
                if file.is_file() and "__pycache__" not in file.parts:
                    archive.write(file, name)
        # The worker shows its progress through the files that are fetched, and not imported.
        fetched = [f"pyodide/{name}" for name in PYODIDE_FILES if not name.endswith(".mjs")]
        size = sum((site / name).stat().st_size for name in (*fetched, "python.zip"))
        (site / "size.json").write_text(str(size), encoding="utf-8")
        shutil.copytree(site, folder, dirs_exist_ok=True)
        return sum(file.stat().st_size for file in site.rglob("*") if file.is_file())


def _fetch_pyodide(folder: Path, scratch: str) -> None:
    # On Windows npm is npm.cmd, which only `which` finds.
    command = [shutil.which("npm") or "npm", "pack", "--prefer-offline", "--loglevel=error"]
    subprocess.run([*command, PYODIDE], cwd=scratch, check=True, stdout=subprocess.DEVNULL)
    with tarfile.open(next(Path(scratch).glob("*.tgz"))) as package:
        package.extractall(scratch, filter="data")
    folder.mkdir()
    for name in PYODIDE_FILES:
        shutil.copyfile(Path(scratch, "package", name), folder / name)
    (folder / "NOTICE.txt").write_text(NOTICE, encoding="utf-8")


def _python_files() -> Iterator[tuple[str, Path]]:
    """The library and what it needs, as installed here and with their licences, and our tables."""
    library = Path(boardrules.__file__).parent
    yield from ((f"boardrules/{f.relative_to(library).as_posix()}", f) for f in library.rglob("*"))
    yield "boardrules/LICENSE", HERE.parents[1] / "LICENSE"
    for dependency in DEPENDENCIES:
        yield from ((str(file), Path(file.locate())) for file in metadata.files(dependency) or ())
    yield from ((f"web/{file.name}", file) for file in HERE.glob("*.py"))


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m examples.web.build_static", description=__doc__
    )
    parser.add_argument("folder", type=Path, help="where to write the files")
    folder = parser.parse_args().folder
    try:
        size = build(folder)
    except (OSError, subprocess.CalledProcessError) as error:
        parser.exit(1, f"The build needs npm and a folder that it can write to. {error}\n")
    print(f"Wrote {folder}: a download of {size / 1e6:.1f} MB before compression. To try it, run")
    print(f"python -m http.server --bind 127.0.0.1 --directory {folder}")


if __name__ == "__main__":
    main()
