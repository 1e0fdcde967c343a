"""The `boardrules` command. It needs the `cli` extra."""

import io
import os
import sys
from collections.abc import Sequence
from typing import Any

from boardrules.core.errors import BoardRulesError, cause_of, needs_extra
from boardrules.core.phrases import SOURCE_LOCALE, Voice, phrase, printable

__all__ = ["main"]


def main(args: Sequence[str] | None = None) -> int:
    """Run the command with `args`, or with the program's own, and return its exit status.

    Every error is one line on stderr.

    >>> main(["--version"])  # doctest: +ELLIPSIS
    boardrules ...
    0
    """
    _tolerate_any_streams()
    try:
        return _run(args)
    except KeyboardInterrupt:
        return 130


def _run(args: Sequence[str] | None) -> int:
    try:
        with needs_extra("cli"):
            import rich  # noqa: F401 (Typer runs without it, and the commands do not)
            import typer
    except ModuleNotFoundError as error:
        return _fail(str(error))
    from ._app import app

    chosen: dict[str, str] = {}

    def said(problem: object) -> str:
        return Voice(chosen.get("locale", SOURCE_LOCALE))(problem)

    try:
        status = app(args, prog_name="boardrules", standalone_mode=False, obj=chosen)
        sys.stdout.flush()
    except _usage_error(typer.BadParameter) as error:
        return _fail(error.format_message(), error.exit_code)
    except (BoardRulesError, ModuleNotFoundError) as error:
        return _fail(said(error))
    except BrokenPipeError:
        # The reader has left, as `head` does. Python would flush again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except OSError as error:
        message = phrase('"{file}": {cause}.') if error.filename else phrase("{cause}.")
        return _fail(said(message.given(file=error.filename, cause=cause_of(error))))
    return status if isinstance(status, int) else 0


def _usage_error(bad_parameter: type) -> Any:
    """The root of Typer's usage errors, which its versions keep in different packages."""
    return next(base for base in bad_parameter.__mro__ if base.__name__ == "ClickException")


def _tolerate_any_streams() -> None:
    """Neither a closed stream nor a letter that its encoding lacks may end a game."""
    handlers = {
        "stdin": "surrogateescape",
        "stdout": "backslashreplace",
        "stderr": "backslashreplace",
    }
    for name, errors in handlers.items():
        stream = getattr(sys, name)
        if stream is None:
            setattr(sys, name, io.StringIO())
        elif isinstance(stream, io.TextIOWrapper) and stream.errors != errors:
            stream.reconfigure(errors=errors)


def _fail(message: str, status: int = 1) -> int:
    line = " ".join(part.strip() for part in message.splitlines())
    print(f"boardrules: {printable(line)}", file=sys.stderr)
    return status
