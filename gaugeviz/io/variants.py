"""From a column of whole sequences or of variant names to sequences of one wild type."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..core.checks import MAX_CELLS, check_size
from ..core.space import ALPHABETS, Position, as_positions, ascii_columns, join_rows
from .columns import DISTANCE_NAMES, Columns, as_text, named
from .tables import plain_name
from .text import MISSING
from .variant_names import (
    DELETION,
    INSERTION,
    NO_VARIANT,
    STOP,
    UNKNOWN,
    Variant,
    parse_name,
    position_rank,
)

_GROUPS = ("condition", "target", "background", "parent", "homolog", "library")


@dataclass(frozen=True)
class Variants:
    sequences: pd.Series  # By row.
    problems: pd.Series  # By row: why it is set aside, or None.
    positions: tuple[Position, ...]
    wild_type: str | None


def read_variants(
    table: pd.DataFrame,
    columns: Columns,
    wild_type: str | None,
    positions: Iterable[Position] | None,
) -> Variants:
    if wild_type is not None:
        if not isinstance(wild_type, str):
            raise TypeError(f"wild_type must be a sequence, not {wild_type!r}.")
        wild_type = "".join(wild_type.upper().split()).removesuffix("*")
    names = None if columns.names is None else _parse_names(table, columns.names)
    if columns.sequences is not None:
        return _from_sequences(table, columns.sequences, names, wild_type, positions)
    return _from_names(table, names or {}, wild_type, positions)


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


def _parse_names(table: pd.DataFrame, column: str) -> dict[int, Variant]:
    # The Bloom lab's wild type has no substitutions. Elsewhere an empty cell says nothing.
    empty = Variant((), None if plain_name(column).endswith("substitutions") else NO_VARIANT)
    variants = {}
    for row, name in as_text(table[column]).items():
        variant = (
            empty
            if not name
            else Variant((), NO_VARIANT)
            if name.lower() in MISSING
            else parse_name(name)
        )
        if variant is None:
            raise ValueError(
                f"Row {row}: {name!r} in the column {column!r} is not a variant name such as "
                "A14D:Y20F or p.[Asn1Gln;Ile2Leu]. Correct or remove the row."
            )
        if len({change.position for change in variant.changes}) < len(variant.changes):
            raise ValueError(f"Row {row}: {name!r} changes one position twice.")
        variants[row] = variant
    return variants


def _parent_letters(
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


def _check_names(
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


def _from_names(
    table: pd.DataFrame,
    names: dict[int, Variant],
    wild_type: str | None,
    positions: Iterable[Position] | None,
) -> Variants:
    letters = _parent_letters(table, names)
    if wild_type is None:
        if positions is not None:
            raise ValueError(
                "Variant names bring their own positions. Pass positions= only with wild_type=."
            )
        labels = tuple(sorted(letters, key=position_rank))
        wild_type = "".join(letters[position][0] for position in labels)
    else:
        wild_type = _in_bases_of(wild_type, "".join(letter for letter, _ in letters.values()))
        _check_names(letters, wild_type, labels := as_positions(positions, len(wild_type)))
    if not labels:
        raise ValueError("No variant name is a substitution, so there are no positions to model.")
    check_size(
        len(names) * len(labels),
        4 * MAX_CELLS,
        "The sequences have {} characters",
        "Split the file.",
    )
    index = {str(position): k for k, position in enumerate(labels)}
    cells = np.tile(ascii_columns([wild_type]).T, (len(names), 1))
    for own, variant in zip(cells, names.values(), strict=True):
        for position, _, new in () if variant.problem else variant.changes:
            own[index[str(position)]] = ord(new)
    problems = pd.Series([variant.problem for variant in names.values()], table.index, object)
    return Variants(pd.Series(join_rows(cells), table.index, object), problems, labels, wild_type)


def _from_sequences(
    table: pd.DataFrame,
    column: str,
    names: dict[int, Variant] | None,
    wild_type: str | None,
    positions: Iterable[Position] | None,
) -> Variants:
    if pd.api.types.is_numeric_dtype(table[column]):
        raise ValueError(
            f"The column {column!r} holds numbers, which lose leading zeros. Read it as text "
            "(dtype=str)."
        )
    written = as_text(table[column])
    sequences = written.str.upper()
    mixed = written[(written != sequences) & (written != written.str.lower())]
    if mixed.nunique() > 2 * mixed.str.upper().nunique():
        raise ValueError(
            f"The sequences in {column!r} differ by letter case, which is ignored. Give each "
            "allele its own letter."
        )
    if sequences.str.fullmatch(r"[A-Z]{1,4}\d+[A-Z]{1,3}").mean() > 0.5:
        raise ValueError(
            f"{written.iloc[0]!r} in {column!r} is neither a sequence nor a variant name such as "
            "A14D or p.Asn1Gln."
        )
    # When the proteins end in a stop, it is their end and no mutation.
    if (ends := sequences.str.endswith("*")).mean() > 0.5:
        sequences = sequences.mask(ends, sequences.str[:-1])
    lengths = sequences.str.len()
    length = int(lengths[lengths > 0].mode().max()) if lengths.any() else 0
    if wild_type is not None and not (lengths == (length := len(wild_type))).any():
        raise ValueError(
            f"wild_type has length {length}, but the sequences have length {lengths.mode().max()}."
        )
    if wild_type is not None and length != 2:
        sequences = sequences.mask(sequences == "WT", wild_type)
        lengths = sequences.str.len()
    problems = pd.Series(None, table.index, object)
    problems[lengths < length], problems[lengths > length] = DELETION, INSERTION
    for character, problem in _unusable_characters(
        "".join(sequences[lengths == length]), wild_type or ""
    ).items():
        problems[sequences.str.contains(character, regex=False)] = problem
    problems[~sequences.str.fullmatch(r"[A-Z0-9*-]+")] = UNKNOWN
    problems[
        (lengths == 0) | ((lengths != length) & sequences.str.lower().isin({*MISSING, "wt"}))
    ] = NO_VARIANT
    usable = sequences[problems.isna()]
    if names is not None and len(usable):
        labels, own = _parent_from_names(table, usable, names, wild_type, positions)
    else:
        labels, own = as_positions(positions, length), _marked_wild_type(table, usable)
    if wild_type is not None:
        wild_type = _in_bases_of(wild_type, "".join(usable[:100]))
        if own not in (None, wild_type):
            at = next(k for k in range(length) if str(own)[k] != wild_type[k])
            raise ValueError(
                f"wild_type has {wild_type[at]} at position {labels[at]}, but the file's own wild "
                f"type has {str(own)[at]}."
            )
    return Variants(sequences, problems, labels, wild_type or own)


def _in_bases_of(wild_type: str, seen: str) -> str:
    """The wild type with T or U, whichever the file's nucleotides use."""
    if set(wild_type + seen) <= set("ACGTU") and ("T" in seen) != ("U" in seen):
        return wild_type.replace("U", "T") if "T" in seen else wild_type.replace("T", "U")
    return wild_type


def _unusable_characters(text: str, wild_type: str) -> dict[str, str]:
    present = {
        chr(byte) for byte in np.flatnonzero(np.bincount(np.frombuffer(text.encode(), np.uint8)))
    }
    letters = present - set("*-X")
    reasons = {"-": DELETION, "*": STOP}
    if letters <= set(ALPHABETS["protein"]) and len(letters) > 2:
        reasons = {"X": UNKNOWN, **reasons}
    # N is also an amino acid, so it counts as an unread base only when it is rare among bases.
    if letters - {"N"} in (set("ACGT"), set("ACGU")) and text.count("N") < 0.05 * len(text):
        reasons = {"N": UNKNOWN, **reasons}
    return {
        c: reason for c, reason in reasons.items() if c in present | {"*"} and c not in wild_type
    }


def _parent_from_names(
    table: pd.DataFrame,
    sequences: pd.Series,
    names: dict[int, Variant],
    wild_type: str | None,
    positions: Iterable[Position] | None,
) -> tuple[tuple[Position, ...], str | None]:
    """The numbering and the wild type, from sequences that come with their names."""
    names = {row: names[row] for row in sequences.index if not names[row].problem}
    letters, length = _parent_letters(table, names), len(sequences.iloc[0])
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
        _check_names(letters, wild_type, labels)
    return labels, next(iter(parents), None)


def _marked_wild_type(table: pd.DataFrame, sequences: pd.Series) -> str | None:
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
