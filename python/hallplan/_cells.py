"""A value from a dict or a data frame, as the text that a spreadsheet would have, or as a setting."""

import math
import os
from collections.abc import Collection, Mapping
from decimal import Decimal
from numbers import Integral, Real
from typing import TypeGuard

# From here on, a float no longer holds every whole number.
LARGEST_EXACT = 2**53


def is_missing(value: object) -> bool:
    # pandas need not be installed, and its NA cannot be compared.
    if value is None or type(value).__name__ in ("NAType", "NaTType"):
        return True
    return isinstance(value, Real | Decimal) and value != value


def is_list(value: object) -> TypeGuard[Collection[object]]:
    return isinstance(value, list | tuple | set | frozenset) or getattr(value, "ndim", 0) > 0


def text(value: object) -> str:
    """Raises ValueError for what has no text."""
    if isinstance(value, str):
        return str.__str__(value)
    if is_missing(value):
        return ""
    if isinstance(value, Real) and not isinstance(value, Integral):
        return _number(value)
    if isinstance(value, Mapping | bytes | bytearray):
        raise ValueError(f"found a value of the type {type(value).__name__}, expected text, a number or a list")
    if isinstance(value, set | frozenset):
        return text(sorted(map(text, value)))
    return "; ".join(filter(None, map(text, value))) if is_list(value) else str(value)


def setting(value: object) -> object:
    """As JSON can hold it. Raises ValueError for what it cannot."""
    if isinstance(value, Mapping):
        return {text(key): setting(item) for key, item in value.items()}
    if is_list(value):
        return [setting(item) for item in (sorted(value, key=text) if isinstance(value, set | frozenset) else value)]
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    # NumPy's numbers and booleans.
    plain = value.item() if hasattr(value, "item") else value
    if isinstance(plain, float) and math.isfinite(plain):
        return int(plain) if plain.is_integer() else plain
    if isinstance(plain, str | int):
        return plain
    raise ValueError(f"found {value!r}, expected text, a number, a list or a dict")


def _number(value: Real) -> str:
    """One empty cell makes pandas turn a whole column of ids or teams into floats."""
    number = float(value)
    if abs(number) >= LARGEST_EXACT:
        # As a spreadsheet shows a number that it has rounded, which is refused as an id.
        return f"{number:.15E}"
    return str(int(number)) if number.is_integer() else str(value)
