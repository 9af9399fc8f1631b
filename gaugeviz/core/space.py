"""Sequence space: labelled positions, an alphabet at each, and sequences as integer codes."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd
import xarray as xr

from .checks import Codes, Floats, Indices

Position = int | str
Alphabet = str | Iterable[str]
Sequences = str | Iterable[str]

ALPHABETS = {"dna": "ACGT", "rna": "ACGU", "protein": "ACDEFGHIKLMNPQRSTVWY"}
_NOT_ALPHABETS = "prot.*|amino.*|aa|pept.*|nucl.*|binary"  # Words, not lists of characters.
WILD_CARD = "*"
STAR = 254  # The wild card's code in an augmented sequence.
_UNKNOWN = 255


def as_characters(text: Any, where: str) -> str:
    """Distinct upper-case characters that mean nothing special in a pattern."""
    if not isinstance(text, str):
        raise TypeError(f"{where} must be a string of characters, not {text!r}.")
    for character in text:
        if character in "*.[]^" or not "!" <= character <= "~":
            raise ValueError(
                f"{where} holds {character!r}, which can't be a character. Use printable ASCII "
                "other than space and * . [ ] ^ ('*' is the wild card, never a stop codon)."
            )
    characters = text.upper()
    if len(set(characters)) < len(characters):
        repeated = Counter(characters).most_common(1)[0][0]
        raise ValueError(f"{where} lists {repeated!r} twice (case is ignored).")
    return characters


def as_alphabets(alphabet: Alphabet, length: int) -> tuple[str, ...]:
    if isinstance(alphabet, str):
        return (_one_alphabet(alphabet),) * length
    if not isinstance(alphabet, Iterable) or isinstance(alphabet, Mapping):
        raise TypeError(
            "alphabet must be 'dna', 'rna', 'protein', a string of characters or one string per "
            f"position, not {alphabet!r}."
        )
    entries = list(alphabet)
    single_letters = all(isinstance(entry, str) and len(entry) == 1 for entry in entries)
    if single_letters and len(set(entries)) == len(entries) != length:
        return as_alphabets("".join(entries), length)
    if len(entries) != length:
        raise ValueError(f"Got {len(entries)} alphabets for {length} positions; give one for each.")
    return tuple(_one_alphabet(entry) for entry in entries)


def _one_alphabet(text: Any) -> str:
    if isinstance(text, str) and text.lower() in ALPHABETS:
        return ALPHABETS[text.lower()]
    if isinstance(text, str) and re.fullmatch(_NOT_ALPHABETS, text.lower()):
        raise ValueError(
            f"There is no alphabet called {text!r}. Use 'dna', 'rna', 'protein', or the "
            "characters themselves, such as '01'."
        )
    if not (characters := as_characters(text, f"The alphabet {text!r}")):
        raise ValueError("An alphabet is empty; each position needs at least one character.")
    return characters


def as_positions(positions: Iterable[Any] | None, length: int) -> tuple[Position, ...]:
    if positions is None:
        return tuple(range(1, length + 1))
    if isinstance(positions, str) or not isinstance(positions, Iterable):
        raise TypeError(f"positions must be a list of labels, not {positions!r}.")
    labels = tuple(_as_position(label) for label in positions)
    if len(labels) != length:
        raise ValueError(f"Got {len(labels)} position labels for sequences of length {length}.")
    if len(set(map(str, labels))) < length:
        repeated = Counter(map(str, labels)).most_common(1)[0][0]
        raise ValueError(f"Position {repeated} is listed twice; labels must differ.")
    return labels


def _as_position(label: Any) -> Position:
    if isinstance(label, str):
        return str(label)
    if isinstance(label, Real) and float(label).is_integer():
        return int(float(label))
    raise TypeError(f"A position is a whole number or a string such as '214a', not {label!r}.")


def as_sequence_list(sequences: Sequences) -> list[str]:
    if isinstance(sequences, str):
        return [sequences]
    if isinstance(sequences, list):
        return sequences
    if isinstance(sequences, np.ndarray | pd.Series | pd.Index):
        array = np.atleast_1d(sequences)
        return (array.astype(str) if array.dtype.kind == "S" else array).tolist()
    if isinstance(sequences, pd.DataFrame | Mapping) or not isinstance(sequences, Iterable):
        raise TypeError(
            f"Sequences must be a list, array or Series of strings, not {type(sequences).__name__}."
        )
    return list(sequences)


def ascii_columns(sequences: list[str], length: int | None = None) -> Codes:
    """The upper-case bytes of equally long sequences, shaped (position, sequence)."""
    if length is None:
        if not sequences:
            raise ValueError("Got no sequences; give at least one.")
        length = len(sequences[0]) if isinstance(sequences[0], str) else 0
    if not sequences:
        return np.empty((length, 0), np.uint8)
    # One joined buffer checks every length at once: the separators must line up.
    try:
        text = ("\n".join(sequences) + "\n").encode("ascii").upper()
    except (TypeError, UnicodeEncodeError):
        text = b""
    if len(text) != len(sequences) * (length + 1) or text[length :: length + 1].strip(b"\n"):
        _explain_ragged(sequences, length)
    rows = np.frombuffer(text, np.uint8).reshape(-1, length + 1)
    columns = np.empty((length, len(rows)), np.uint8)
    for first in range(0, len(rows), 500):  # In pieces that fit the processor's cache.
        columns[:, first : first + 500] = rows[first : first + 500, :length].T
    return columns


def tally(column: Codes, size: int) -> Indices:
    """``np.bincount``, which skips the bulk of a column that is nearly all one value."""
    sample = np.bincount(column[:: len(column) // 100 + 1])
    if sample.max() < 0.8 * sample.sum():
        return np.bincount(column, minlength=size)
    counts = np.bincount(column[np.flatnonzero(column != int(sample.argmax()))], minlength=size)
    counts[sample.argmax()] = len(column) - counts.sum()
    return counts


def _explain_ragged(sequences: list[Any], length: int) -> None:
    for row, sequence in enumerate(sequences):
        if not isinstance(sequence, str):
            if pd.api.types.is_scalar(sequence) and pd.isna(sequence):
                raise ValueError(f"The sequence at index {row} is missing (NaN); drop that row.")
            raise TypeError(f"The sequence at index {row} is {sequence!r}, not a string.")
        where = _quote(sequences, row)
        if len(sequence) != length:
            raise ValueError(f"{where} has length {len(sequence)}; expected length {length}.")
        if not sequence.isascii():
            character = next(c for c in sequence if not c.isascii())
            raise ValueError(f"{where} holds the character {character!r}, which is not ASCII.")


def _quote(sequences: list[str], row: int) -> str:
    text = str(sequences[row])
    shown = repr(text if len(text) <= 40 else text[:37] + "...")
    return f"Sequence {shown}" + (f" (index {row})" if len(sequences) > 1 else "")


def join_rows(rows: Codes) -> np.ndarray:
    """ASCII bytes shaped (sequence, position), as an array of strings."""
    return np.ascontiguousarray(rows, np.uint32).view(f"U{rows.shape[1]}")[:, 0]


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
        index = self._index_by_label.get(str(_as_position(position)))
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
            raise ValueError(f"{_quote(sequences, row)}: {cause}")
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

    def table(self, by_code: Floats, outside: float) -> xr.DataArray:
        """Values by (draw?, index, code), labelled by position and character."""
        codes = self.codes_of(self.characters)
        values = np.where(codes >= 0, by_code[..., np.arange(len(self))[:, None], codes], outside)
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
