"""Checks a game's `Rules` against its own annotations."""

from boardrules.core.annotations import bounds_of, field_types
from boardrules.core.errors import SetupError
from boardrules.core.wording.text import describe


def check_settings(rules: object) -> None:
    """Refuse a bool or int field with a wrong value. Call it from `__attrs_post_init__`."""
    cls: type = type(rules)
    for name, hint in field_types(cls).items():
        value = getattr(rules, name)
        if hint is bool and not isinstance(value, bool):
            raise SetupError(f"{name} must be True or False, not {describe(value)}.")
        if bounds := bounds_of(hint):
            # Stored again, so that a NumPy integer becomes a plain one.
            object.__setattr__(rules, name, bounds.check(value, name))
