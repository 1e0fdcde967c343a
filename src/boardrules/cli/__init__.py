"""The `boardrules` command. It needs the `cli` extra."""

import io
import os
import sys
from collections.abc import Sequence

from boardrules.core.errors import BoardRulesError
from boardrules.core.extras import needs_extra
from boardrules.core.text import printable

__all__ = ["main"]


def main(args: Sequence[str] | None = None) -> int:
    """Run the command and return its exit status. Every error is one line on stderr."""
    _tolerate_any_encoding()
    try:
        with needs_extra("cli"):
            import rich  # noqa: F401 (Typer runs without it, and the commands do not)
            import typer
    except ModuleNotFoundError as error:
        return _fail(str(error))
    from boardrules.cli._app import app

    try:
        status = app(args, prog_name="boardrules", standalone_mode=False)
        sys.stdout.flush()
    except typer.TyperException as error:
        return _fail(error.format_message(), error.exit_code)
    except (BoardRulesError, ModuleNotFoundError) as error:
        return _fail(str(error))
    except BrokenPipeError:
        # The reader has left, as `head` does. Python would flush again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except OSError as error:
        where = f'"{error.filename}": ' if error.filename else ""
        return _fail(f"{where}{error.strerror or error}.")
    return status if isinstance(status, int) else 0


def _tolerate_any_encoding() -> None:
    """A letter that the terminal lacks is shown as an escape, rather than ending the game."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")


def _fail(message: str, status: int = 1) -> int:
    line = " ".join(part.strip() for part in message.splitlines())
    print(f"boardrules: {printable(line)}", file=sys.stderr)
    return status
