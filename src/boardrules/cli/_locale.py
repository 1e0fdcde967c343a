"""`--locale`, which may come before a command or after it."""

from typing import Annotated, TypeAlias

import typer

from boardrules.core.speech import check_locale


def settle_locale(context: typer.Context, locale: str) -> str:
    """The language that was asked for, or else `locale`. Errors are said in it from now on."""
    chosen: str = context.obj.setdefault("locale", locale)
    return chosen


def _keep(context: typer.Context, locale: str | None) -> None:
    if locale is not None:
        context.obj["locale"] = check_locale(locale)


LocaleOption: TypeAlias = Annotated[
    str | None,
    typer.Option(
        "--locale",
        metavar="LANG",
        callback=_keep,
        help="The language of all that the players read, such as en or pl.",
    ),
]
