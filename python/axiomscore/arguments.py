"""Checking what callers pass to the public functions."""

import inspect
import reprlib
from collections.abc import Callable, Mapping
from functools import wraps
from numbers import Integral, Real
from types import UnionType
from typing import Any, Literal, ParamSpec, TypeVar, Union, get_args, get_origin

from axiomscore.errors import AxiomScoreError

P = ParamSpec("P")
R = TypeVar("R")


def checked(function: Callable[P, R]) -> Callable[P, R]:
    """Refuse arguments that do not fit their annotations. An `int` is a count or a seed."""
    signature, hints = inspect.signature(function), function.__annotations__

    @wraps(function)
    def call(*args: P.args, **kwargs: P.kwargs) -> R:
        try:
            given = signature.bind(*args, **kwargs).arguments
        except TypeError as error:
            raise AxiomScoreError(f"{function.__qualname__}: {error}") from None
        for name, value in given.items():
            if not _fits(value, hints.get(name)):
                raise wrong(name, value, _words(hints[name]))
        return function(*args, **kwargs)

    return call


def wrong(name: str, value: object, expected: str) -> AxiomScoreError:
    return AxiomScoreError(f"{name} cannot be {reprlib.repr(value)}; expected {expected}")


def _fits(value: Any, hint: Any) -> bool:
    origin, options = get_origin(hint) or hint, get_args(hint)
    if origin in (Union, UnionType):
        return any(_fits(value, option) for option in options)
    if origin is Literal:
        return value in options
    if origin is int:
        return isinstance(value, Integral) and 0 <= int(value) < 2**32
    if origin is Mapping and isinstance(value, Mapping):
        return all(all(map(_fits, item, options)) for item in value.items())
    # A type that is named in quotes is checked where it is used.
    wanted = {float: Real, bool: object, Any: object}.get(origin, origin)
    return not isinstance(wanted, type) or isinstance(value, wanted)


def _words(hint: Any) -> str:
    if get_origin(hint) in (Union, UnionType, Literal):
        return " or ".join(map(_words, get_args(hint)))
    name = getattr(hint, "__name__", repr(hint))
    return {"int": f"a whole number from 0 to {2**32 - 1:,}", "NoneType": "None"}.get(name, name)
