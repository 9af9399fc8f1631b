"""Finding a table's wild type, and checking that it has only one."""

from collections import Counter
from collections.abc import Iterable

import numpy as np
import pandas as pd

from ..core.alphabets import Position, as_positions
from ..core.sequences import ascii_columns
from .columns import DISTANCE_NAMES, as_text, named
from .variant_names import Variant

_GROUPS = ("condition", "target", "background", "parent", "homolog", "library")


def group_columns(table: pd.DataFrame) -> list[str]:
    """Columns that split the rows into experiments."""
    return [column for column in named(table, _GROUPS) if table[column].nunique() > 1]


def _two_parents(table: pd.DataFrame, first: int, second: int, cause: str) -> ValueError:
    differing = [c for c in table if table.at[first, c] != table.at[second, c]]
    groups = [c for c in group_columns(table) if c in differing] or [
        c for c in differing if table[c].nunique() <= min(20, len(table) // 2)
    ]
    remedy = "Correct the row, or split the file by parent."
    if groups:
        options = as_text(table[groups[0]]).unique().tolist()[:8]
        remedy = (
            f"Select one with where={{{groups[0]!r}: {options[0]!r}}}; that column holds {options}."
        )
    return ValueError(
        f"Rows {first} and {second} have two different parents (wild types): {cause}. {remedy}"
    )


def parent_letters(
    table: pd.DataFrame, names: dict[int, Variant]
) -> dict[Position, tuple[str, int]]:
    """The wild type's character at each position that a name mentions, and the first such row."""
    letters: dict[Position, tuple[str, int]] = {}
    for row, variant in names.items():
        for position, old, _ in variant.changes:
            known, first = letters.setdefault(position, (old, row))
            if known != old:
                raise _two_parents(
                    table,
                    first,
                    row,
                    f"position {position} is {known} in one and {old} in the other",
                )
    return letters


def _best_offset(letters: dict[Position, tuple[str, int]], sequence: str) -> tuple[int, bool]:
    """The first position's number that fits most of the names, and whether it fits nearly all."""
    votes = Counter(
        position - index
        for position, (letter, _) in letters.items()
        for index, own in enumerate(sequence)
        if own == letter and isinstance(position, int)
    )
    first = max(votes, key=lambda start: (votes[start], -abs(start - 1)), default=1)
    return first, votes[first] >= 0.9 * len(letters)


def check_names(
    letters: dict[Position, tuple[str, int]], wild_type: str, positions: tuple[Position, ...]
) -> None:
    own = dict(zip(map(str, positions), wild_type, strict=True))
    for position, (letter, row) in letters.items():
        if (found := own.get(str(position))) == letter:
            continue
        there = f"has {found}" if found else f"runs from {positions[0]} to {positions[-1]}"
        first, fits = _best_offset(letters, wild_type)
        remedy = "No numbering offset fits the names; check the row and the wild type."
        if fits and first != positions[0]:
            remedy = (
                f"The names fit if the wild type starts at {first}, an offset of {first - 1}: pass "
                f"positions=range({first}, {first + len(wild_type)})."
            )
        raise ValueError(
            f"Row {row} names {letter} at position {position}, but the wild type {there}. {remedy}"
        )


def in_bases_of(wild_type: str, seen: str) -> str:
    """The wild type with T or U, whichever the file's nucleotides use."""
    if set(wild_type + seen) <= set("ACGTU") and ("T" in seen) != ("U" in seen):
        return wild_type.replace("U", "T") if "T" in seen else wild_type.replace("T", "U")
    return wild_type


def parent_from_names(
    table: pd.DataFrame,
    sequences: pd.Series,
    names: dict[int, Variant],
    wild_type: str | None,
    positions: Iterable[Position] | None,
) -> tuple[tuple[Position, ...], str | None]:
    """The numbering and the wild type, from sequences that come with their names."""
    names = {row: names[row] for row in sequences.index if not names[row].problem}
    letters, length = parent_letters(table, names), len(sequences.iloc[0])
    if positions is None:
        # The numbering is the one that puts each new character where its sequence has it.
        starts = Counter(
            position - index
            for row in list(names)[:: max(1, len(names) // 200)]
            for position, _, new in names[row].changes
            for index, own in enumerate(sequences[row])
            if own == new and isinstance(position, int)
        )
        first = max(starts, key=lambda start: (starts[start], start == 1), default=1)
        positions = range(first, first + length)
    labels = as_positions(positions, length)
    index, parents = {position: k for k, position in enumerate(labels)}, dict[str, int]()
    for (row, variant), sequence in zip(names.items(), sequences[list(names)], strict=True):
        parent = list(sequence)
        for position, old, new in variant.changes:
            if position not in index or parent[index[position]] != new:
                raise ValueError(
                    f"Row {row} names {new} at position {position}, but its sequence does not have "
                    "it."
                )
            parent[index[position]] = old
        parents.setdefault("".join(parent), row)
        if len(parents) > 1:
            raise _two_parents(
                table,
                min(parents.values()),
                row,
                "undoing their mutations gives different sequences",
            )
    if wild_type is not None:
        check_names(letters, wild_type, labels)
    return labels, next(iter(parents), None)


def marked_wild_type(table: pd.DataFrame, sequences: pd.Series) -> str | None:
    """The wild type by a column that flags it, or by one of distances from it."""
    for column in named(table, ["wt", "wildtype", "iswt"]):
        flags = as_text(table.loc[sequences.index, column]).str.lower()
        marked = sequences[flags.isin(["true", "t", "1", "1.0", "yes"])].drop_duplicates()
        if len(marked) > 1:
            raise _two_parents(
                table, marked.index[0], marked.index[1], f"the column {column!r} marks both"
            )
        if len(marked):
            return str(marked.iloc[0])
    for column in named(table, DISTANCE_NAMES) if len(sequences) else ():
        stated = pd.to_numeric(table.loc[sequences.index, column], errors="coerce")
        cells = ascii_columns(sequences.tolist())
        nearest = cells[:, (stated == 0).to_numpy()] if (stated == 0).any() else cells
        candidate = np.array([np.bincount(row).argmax() for row in nearest], np.uint8)
        if np.array_equal((cells != candidate[:, None]).sum(axis=0), stated):
            return candidate.tobytes().decode()
    return None
