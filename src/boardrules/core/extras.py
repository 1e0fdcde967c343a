"""Says which extra to install when an optional dependency is missing."""

from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    """Wrap the imports of an extra's packages: `with needs_extra("cli"): import typer`."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(
            f"This part of boardrules needs {error.name}. Install the {extra} extra, "
            f'boardrules[{extra}]: in a clone, pip install ".[{extra}]"',
            name=error.name,
        ) from error
