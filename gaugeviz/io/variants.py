"""From a column of whole sequences or of variant names to sequences of one wild type."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..core.alphabets import ALPHABETS, Position, as_positions
from ..core.checks import MAX_CELLS, check_size
from ..core.sequences import ascii_columns, join_rows
from .columns import Columns, as_text
from .parents import check_names, in_bases_of, marked_wild_type, parent_from_names, parent_letters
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


def _from_names(
    table: pd.DataFrame,
    names: dict[int, Variant],
    wild_type: str | None,
    positions: Iterable[Position] | None,
) -> Variants:
    letters = parent_letters(table, names)
    if wild_type is None:
        if positions is not None:
            raise ValueError(
                "Variant names bring their own positions. Pass positions= only with wild_type=."
            )
        labels = tuple(sorted(letters, key=position_rank))
        wild_type = "".join(letters[position][0] for position in labels)
    else:
        wild_type = in_bases_of(wild_type, "".join(letter for letter, _ in letters.values()))
        check_names(letters, wild_type, labels := as_positions(positions, len(wild_type)))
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
        labels, own = parent_from_names(table, usable, names, wild_type, positions)
    else:
        labels, own = as_positions(positions, length), marked_wild_type(table, usable)
    if wild_type is not None:
        wild_type = in_bases_of(wild_type, "".join(usable[:100]))
        if own not in (None, wild_type):
            at = next(k for k in range(length) if str(own)[k] != wild_type[k])
            raise ValueError(
                f"wild_type has {wild_type[at]} at position {labels[at]}, but the file's own wild "
                f"type has {str(own)[at]}."
            )
    return Variants(sequences, problems, labels, wild_type or own)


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
