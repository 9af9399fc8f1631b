"""Alphabets and position labels, as users give them."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from numbers import Real
from typing import Any

Position = int | str
Alphabet = str | Iterable[str]
ALPHABETS = {"dna": "ACGT", "rna": "ACGU", "protein": "ACDEFGHIKLMNPQRSTVWY"}
_NOT_ALPHABETS = "prot.*|amino.*|aa|pept.*|nucl.*|binary"  # Words, not lists of characters.
WILD_CARD = "*"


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
    labels = tuple(as_position(label) for label in positions)
    if len(labels) != length:
        raise ValueError(f"Got {len(labels)} position labels for sequences of length {length}.")
    if len(set(map(str, labels))) < length:
        repeated = Counter(map(str, labels)).most_common(1)[0][0]
        raise ValueError(f"Position {repeated} is listed twice; labels must differ.")
    return labels


def as_position(label: Any) -> Position:
    if isinstance(label, str):
        return str(label)
    if isinstance(label, Real) and float(label).is_integer():
        return int(float(label))
    raise TypeError(f"A position is a whole number or a string such as '214a', not {label!r}.")
