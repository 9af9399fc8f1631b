"""What a region allows at one position, read from a pattern, characters or weights."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
import pandas as pd

from .alphabets import Position, as_characters
from .checks import Floats, as_floats

# One position's distribution: weights of named characters, and the total that the others share.
Choice = tuple[dict[str, float], float]

_TOKEN = re.compile(r"\[[^\[\]]*\]|.", re.DOTALL)


def _parse_choice(text: str, where: str) -> Choice:
    if text in (".", "*"):
        return {}, 1.0
    if text in ("[", "]"):
        raise ValueError(f"{where} has an unmatched {text!r}. Write a set of characters as [LF].")
    body = text[1:-1] if text[:1] + text[-1:] == "[]" else text
    listed = as_characters("".join(dict.fromkeys(body.removeprefix("^").upper())), where)
    if body == "^" or not listed:
        raise ValueError(f"{where} is empty: {text!r} lists no character. Use '.' for any.")
    if body.startswith("^"):
        return dict.fromkeys(listed, 0.0), 1.0
    return dict.fromkeys(listed, 1.0), 0.0


def parse_pattern(pattern: str) -> list[Choice]:
    if not (tokens := _TOKEN.findall(pattern.strip())):
        raise ValueError("The region pattern is empty. Use '.' for each free position.")
    return [_parse_choice(token, f"The pattern {pattern!r}") for token in tokens]


def as_token(choice: Choice) -> str | None:
    """The pattern token of a choice; None if its weights are unequal."""
    named, rest = choice
    listed = "".join(named)
    if len(set(named.values())) > 1 or (rest and any(named.values())):
        return None
    if rest:
        return f"[^{listed}]" if listed else "."
    return listed if len(listed) == 1 else f"[{listed}]"


def as_choice(value: Any, position: Position) -> Choice:
    where = f"The region at position {position}"
    if isinstance(value, Mapping | pd.Series):
        characters = as_characters("".join(value.keys()), where)
        weights = as_floats([weight for _, weight in value.items()], where)
        if weights.shape != (len(characters),):
            raise ValueError(f"{where} must give one weight for each single character.")
        check_weights(weights[None], characters, (position,))
        return dict(zip(characters, weights, strict=True)), 0.0
    if not isinstance(value, Iterable):
        raise TypeError(f"{where} must be characters such as 'LF', or weights; not {value!r}.")
    return _parse_choice("".join(value), where)


def check_weights(weights: Floats, characters: str, positions: tuple[Position, ...] | None) -> None:
    def place(row: int) -> str:
        return f"position {positions[row]}" if positions else f"row {row}"

    valid = (weights >= 0) & (weights < np.inf)
    if not valid.all():
        row, column = np.argwhere(~valid)[0]
        weight = weights[row, column]
        cause = "NaN" if np.isnan(weight) else "negative" if weight < 0 else "infinite"
        what = repr(characters[column]) if characters else f"column {column}"
        raise ValueError(
            f"The probability of {what} at {place(row)} is {cause} ({weight:g}); "
            "probabilities must be finite and zero or more."
        )
    if not (occupied := weights.any(axis=1)).all():
        raise ValueError(
            f"The region is empty: every probability at {place(int(occupied.argmin()))} is zero."
        )
