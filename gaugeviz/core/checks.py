"""Size limits, and checks on the numbers that users pass in."""

import math
from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]
Codes = NDArray[np.uint8]

MAX_PARAMETERS = 250_000_000
MAX_ORBITS = 5_000_000
MAX_CELLS = 250_000_000
MAX_ALL_ORDER = 50_000_000
MAX_SEQUENCES = 20_000_000
MAX_MATRIX_CELLS = 25_000_000


class SizeError(ValueError):
    """The request is past a size limit. Nothing was allocated for it."""


def count_text(count: int) -> str:
    """A count for a message. Sequence spaces outgrow floats, and readers."""
    return f"{count:,}" if count < 10**15 else f"about 10^{math.log10(count):.0f}"


def check_size(count: int, limit: int, what: str, remedy: str) -> None:
    """Refuse a request that is too large; `what` has a ``{}`` for the count."""
    if count > limit:
        raise SizeError(f"{what.format(count_text(count))}; the limit is {limit:,}. {remedy}")


def as_floats(values: ArrayLike, name: str) -> Floats:
    try:
        if not np.iscomplexobj(values):
            return np.asarray(values, dtype=np.float64)
    except (TypeError, ValueError) as error:
        raise ValueError(f"{name} must be a regular array of numbers: {error}") from None
    raise ValueError(f"{name} must be real numbers, not complex ones.")


def as_finite(values: ArrayLike, name: str) -> Floats:
    array = as_floats(values, name)
    finite = np.isfinite(array)
    if not finite.all():
        index = np.argwhere(~finite)[0].tolist()
        kind = "NaN" if np.isnan(array[tuple(index)]) else "infinite"
        raise ValueError(
            f"{name}{index or ''} is {kind} ({np.count_nonzero(~finite):,} of {array.size:,} "
            "values are not finite). Remove or replace such values."
        )
    return array


def as_column(values: ArrayLike, name: str, n_sequences: int) -> Floats:
    """One finite number per sequence."""
    array = as_finite(values, name)
    if array.shape not in ((n_sequences,), (n_sequences, 1)):
        raise ValueError(
            f"Got {n_sequences:,} sequences but {name} of shape {array.shape}; "
            "give one number per sequence."
        )
    return array.ravel()


def as_count(value: Any, name: str, minimum: int = 0) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral):
        raise TypeError(f"{name} must be a whole number, not {value!r}.")
    if int(value) < minimum:
        raise ValueError(f"{name} must be at least {minimum}, not {value}.")
    return int(value)


def as_number(value: Any, name: str, low: float, high: float) -> float:
    if isinstance(value, bool) or not isinstance(value, Real):
        raise TypeError(f"{name} must be a number, not {value!r}.")
    if not low <= float(value) <= high:
        raise ValueError(f"{name} must be between {low:g} and {high:g}, not {value}.")
    return float(value)


def frozen(array: NDArray[Any]) -> NDArray[Any]:
    """A read-only view of an array that the caller gives up; it can't be made writable again."""
    array.flags.writeable = False
    return array.view()
