"""Sequence space: labelled positions, an alphabet at each, and sequences as integer codes."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import xarray as xr

from .alphabets import (
    WILD_CARD,
    Alphabet,
    Position,
    as_alphabets,
    as_characters,
    as_position,
    as_positions,
)
from .checks import Codes, Floats, Indices
from .sequences import Sequences, as_sequence_list, ascii_columns, join_rows, quote_sequence, tally

STAR = 254  # The wild card's code in an augmented sequence.
_UNKNOWN = 255


@dataclass(frozen=True)
class Space:
    """The sequences that a model covers. A character's code is its offset in its alphabet."""

    positions: tuple[Position, ...]
    alphabets: tuple[str, ...]

    @classmethod
    def create(cls, length: int, alphabet: Alphabet, positions: Iterable[Any] | None) -> "Space":
        if length == 0:
            raise ValueError("Sequences of length 0 have no model; give at least one position.")
        return cls(as_positions(positions, length), as_alphabets(alphabet, length))

    @classmethod
    def of_sequences(
        cls, sequences: Sequences, alphabet: Alphabet | None, positions: Iterable[Any] | None
    ) -> tuple["Space", Codes]:
        """A space and the codes in it. With no alphabet, a position has the characters seen."""
        listed = as_sequence_list(sequences)
        columns = ascii_columns(listed)
        if alphabet is None:
            labels = as_positions(positions, len(columns))
            seen = ("".join(map(chr, np.flatnonzero(tally(column, 128)))) for column in columns)
            space = cls(labels, tuple(map(as_characters, seen, (f"Position {p}" for p in labels))))
            if not labels:
                raise ValueError("The sequences are empty strings.")
        else:
            space = cls.create(len(columns), alphabet, positions)
        return space, space._translate(columns, listed, STAR)

    def __len__(self) -> int:
        return len(self.positions)

    @cached_property
    def sizes(self) -> tuple[int, ...]:
        return tuple(map(len, self.alphabets))

    @cached_property
    def n_sequences(self) -> int:
        return math.prod(self.sizes)

    @cached_property
    def characters(self) -> str:
        """Every character of any position: in the alphabets' order if they agree, else sorted."""
        distinct = set(self.alphabets)
        widest = max(sorted(distinct), key=len)
        union = set("".join(distinct))
        return widest if len(union) == len(widest) else "".join(sorted(union))

    @cached_property
    def bytes(self) -> Codes:
        """The ASCII byte of each (index, code); zero past the end of an alphabet."""
        return np.array(self.alphabets, dtype="S").view(np.uint8).reshape(len(self), -1)

    @cached_property
    def _codes_by_byte(self) -> Codes:
        table = np.full((len(self), 256), _UNKNOWN, np.uint8)
        indices, codes = np.nonzero(self.bytes)
        table[indices, self.bytes[indices, codes]] = codes
        table[:, ord(WILD_CARD)] = STAR
        return table

    def codes_of(self, characters: str) -> Indices:
        """The code of each of `characters` at each index; -1 where it is not in the alphabet."""
        codes = self._codes_by_byte[:, list(characters.encode())].astype(np.intp)
        return np.where(codes < STAR, codes, -1)

    @cached_property
    def _index_by_label(self) -> dict[str, int]:
        return {str(position): index for index, position in enumerate(self.positions)}

    def index(self, position: Any) -> int:
        index = self._index_by_label.get(str(as_position(position)))
        if index is None:
            raise ValueError(
                f"There is no position {position!r}; the positions are {self.positions_text()}."
            )
        return index

    def positions_text(self) -> str:
        labels = [str(position) for position in self.positions]
        return ", ".join(labels if len(labels) <= 8 else [*labels[:3], "…", *labels[-2:]])

    def unknown_character(self, index: int, character: str) -> str:
        return (
            f"Position {self.positions[index]} has no character {character!r}; "
            f"choose from {self.alphabets[index]}."
        )

    def encode(self, sequences: Sequences, *, augmented: bool = False) -> Codes:
        """Codes shaped (sequence, position). Augmented sequences may hold the wild card."""
        listed = as_sequence_list(sequences)
        columns = ascii_columns(listed, len(self))
        return self._translate(columns, listed, _UNKNOWN if augmented else STAR)

    def _translate(self, columns: Codes, sequences: list[str], first_refused: int) -> Codes:
        codes = np.empty_like(columns)
        for table, column, out in zip(self._codes_by_byte, columns, codes, strict=True):
            out[:] = np.frombuffer(column.tobytes().translate(table.tobytes()), np.uint8)
        if codes.size and codes.max() >= first_refused:
            row, index = np.argwhere(first_refused <= codes.T)[0]
            cause = self.unknown_character(index, chr(columns[index, row]))
            raise ValueError(f"{quote_sequence(sequences, row)}: {cause}")
        return codes.T

    def decode(self, codes: Codes) -> np.ndarray:
        """The inverse of `encode`, as an array of strings."""
        table = np.full((len(self), 256), ord(WILD_CARD), np.uint8)
        table[:, : self.bytes.shape[1]] = self.bytes
        return join_rows(table[np.arange(len(self)), codes])

    def all_codes(self) -> Codes:
        """Every sequence, with the last position changing fastest."""
        ranks, strides = np.arange(self.n_sequences), self.n_sequences // np.cumprod(self.sizes)
        return (ranks // strides[:, None] % np.array(self.sizes)[:, None]).astype(np.uint8).T

    def frequencies(self, codes: Codes) -> Floats:
        """How often each (index, code) occurs among the sequences."""
        width = max(self.sizes)
        return np.array([tally(column, width) for column in codes.T]) / len(codes)

    def labels(self, indices: Any = slice(None)) -> np.ndarray:
        """Positions as a coordinate, in which numbers stay numbers beside labels like '214a'."""
        numbers = all(isinstance(position, int) for position in self.positions)
        return np.array(self.positions, int if numbers else object)[indices]

    def by_character(self, by_code: np.ndarray, characters: str, outside: float) -> Floats:
        """Values by (draw?, index, code) as values by (draw?, index, one of `characters`)."""
        codes = self.codes_of(characters)
        return np.where(codes < 0, outside, by_code[..., np.arange(len(self))[:, None], codes])

    def table(self, by_code: Floats, outside: float) -> xr.DataArray:
        """Values by (draw?, index, code), labelled by position and character."""
        values = self.by_character(by_code, self.characters, outside)
        return xr.DataArray(
            values,
            dims=("draw", "position", "character")[-values.ndim :],
            coords={"position": self.labels(), "character": list(self.characters)},
        )

    def feature_name(self, label: str) -> str:
        """An augmented sequence if it is short enough to read, else its parts: ``41L 54G``."""
        if len(label) <= 12:
            return str(label)
        parts = zip(self.positions, label, strict=True)
        return " ".join(f"{position}{c}" for position, c in parts if c != WILD_CARD) or "constant"
