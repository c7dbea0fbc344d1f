"""A value from a dict or a data frame, as the text that a spreadsheet would have."""

from collections.abc import Mapping
from decimal import Decimal
from numbers import Integral, Real

# From here on, a float no longer holds every whole number.
LARGEST_EXACT = 2**53


def is_missing(value: object) -> bool:
    # pandas need not be installed, and its NA cannot be compared.
    if value is None or type(value).__name__ in ("NAType", "NaTType"):
        return True
    return isinstance(value, Real | Decimal) and value != value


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
    if isinstance(value, list | tuple):
        return "; ".join(filter(None, map(text, value)))
    if getattr(value, "ndim", 0) and hasattr(value, "tolist"):
        return text(value.tolist())
    return str(value)


def _number(value: Real) -> str:
    """One empty cell makes pandas turn a whole column of ids or teams into floats."""
    number = float(value)
    if abs(number) >= LARGEST_EXACT:
        # As a spreadsheet shows a number that it has rounded, which is refused as an id.
        return f"{number:.15E}"
    return str(int(number)) if number.is_integer() else str(value)
