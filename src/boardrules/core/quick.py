"""A quicker way to make a frozen value with many fields."""

from typing import Any, TypeVar, cast

import attrs

T = TypeVar("T")


def quick_maker(cls: type[T]) -> type[T]:
    """A stand-in for the constructor of a frozen class that has no converters or checks.

    A frozen class pays for a call to set each field. This fills a mutable subclass, which then
    becomes a `cls`. It needs every field, defaults or not.
    """

    def become_frozen(draft: Any) -> None:
        draft.__class__ = cls

    finish = {"__attrs_post_init__": become_frozen}
    names = [field.name for field in attrs.fields(cast(Any, cls))]
    plain = attrs.make_class(cls.__name__, names, class_body=finish, eq=False, repr=False)
    mutable = {
        "__slots__": (),
        "__init__": vars(plain)["__init__"],
        "__setattr__": object.__setattr__,
        "__delattr__": object.__delattr__,
    }
    return cast(type[T], type(cls.__name__, (cls,), mutable | finish))
