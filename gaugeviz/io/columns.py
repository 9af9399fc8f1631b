"""Which columns of a table hold the sequences, the values, the errors and the counts."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

import pandas as pd

from .tables import plain_name
from .text import MISSING, looks_numeric
from .variant_names import looks_like_names

# Plain names. Within a format that has several, the earlier one wins.
_PREFERRED = [
    ("mutatedsequence", "mutant"),
    ("aaseq", "ntseq"),
    ("hgvspro", "hgvsnt"),
    ("aasubstitutions", "codonsubstitutions"),
]
SEQUENCE_NAMES = {name for pair in _PREFERRED for name in pair} | {
    *("x", "seq", "seqs", "sequence", "sequences", "peptide", "genotype", "hgvs", "hgvsp"),
    *("variant", "variants", "mutants", "mutation", "mutations", "substitutions"),
}
_VALUE_NAMES = {"y", "score", "dmsscore", "funcscore", "fitness", "value", "activity", "phenotype"}
_ERROR_NAMES = ["dy", "sigma", "se", "sem", "stderr", "standarderror", "error", "sd"]
DISTANCE_NAMES = {"dist", "hd", "nhamaa", "nhamnt", "hammingdistance"}
_BOOKKEEPING = re.compile(
    r"column\d+|unnamed\d*|id|index|row|pos|position|site|wt|library|replicate"
)
_NAME_PARTS = (
    {"wt", "wildtype", "wtaa", "ref", "from"},
    {"position", "pos", "site"},
    {"mutant", "mutation", "mut", "mutaa", "mt", "alt", "to"},
)
_COUNTING = re.compile(r".*(count|reads|barcodes).*")
_BIN = re.compile(r"(ct|bin)(\d+)")


def find_column(table: pd.DataFrame, name: str) -> str:
    matches = [column for column in table if column == name] or named(table, [plain_name(name)])
    if len(matches) > 1:
        raise ValueError(f"{len(matches)} columns are called {name!r}. Rename all but one.")
    if not matches:
        raise ValueError(f"There is no column {name!r}; the columns are {list(table)}.")
    return matches[0]


def named(table: pd.DataFrame, plain_names: Iterable[str]) -> list[str]:
    return [column for column in table if plain_name(column) in plain_names]


def as_text(cells: pd.Series) -> pd.Series:
    return cells.astype(object).where(cells.notna(), "").astype(str).str.strip()


def _examples(table: pd.DataFrame, column: str) -> list[str]:
    """Some cells that are not missing, from all through the column."""
    cells = table[find_column(table, column)]
    spread = as_text(pd.concat([cells.iloc[:200], cells.iloc[:: max(1, len(cells) // 800)]]))
    return [cell for cell in spread if cell.lower() not in MISSING]


def _mostly(flags: Iterable[object]) -> bool:
    listed = list(map(bool, flags))
    return 2 * sum(listed) > len(listed)


def _one_of(candidates: list[str], table: pd.DataFrame, keyword: str, what: str) -> str:
    if len(candidates) == 1:
        return candidates[0]
    if not candidates:
        raise ValueError(
            f"No column of {list(table)} seems to hold the {what}. Pass {keyword}= with its name."
        )
    raise ValueError(
        f"Any of the columns {candidates} could hold the {what}. Pass {keyword}={candidates[0]!r}, "
        "or another."
    )


@dataclass(frozen=True)
class Columns:
    sequences: str | None  # Whole sequences.
    names: str | None  # Variant names. With both, the names give the wild type and the numbering.
    value: str | None
    error: str | None
    counts: list[str]

    @classmethod
    def choose(
        cls,
        table: pd.DataFrame,
        sequence: str | None,
        value: str | None,
        error: str | bool,
        counts: Iterable[str] | None,
    ) -> "Columns":
        sequences, names = _variant_columns(table, sequence)
        bins = [find_column(table, name) for name in counts or []]
        known = named(table, _VALUE_NAMES)
        if counts is None and value is None and not known:
            numbered = {c: int(match[2]) for c in table if (match := _BIN.fullmatch(plain_name(c)))}
            bins = sorted(numbered, key=numbered.__getitem__) if len(numbered) > 1 else []
        errors = sorted(named(table, _ERROR_NAMES), key=lambda c: _ERROR_NAMES.index(plain_name(c)))
        if value is not None:
            value = find_column(table, value)
        elif not bins:
            spare = {sequences, names, *errors, *named(table, DISTANCE_NAMES), error}
            numeric = [
                column
                for column in table
                if column not in spare
                and not _BOOKKEEPING.fullmatch(plain_name(column))
                and _mostly(map(looks_numeric, _examples(table, column)))
            ]
            if not known and len(numeric) == 1 and _COUNTING.fullmatch(plain_name(numeric[0])):
                raise ValueError(
                    f"The only numbers are in {numeric[0]!r}, which looks like read counts. Pass "
                    f"value= with one of {list(table)}."
                )
            value = find_column(table, _one_of(known or numeric, table, "value", "values"))
        # A table's errors belong to its main value, not to another column that the user picks.
        own_error = (
            errors[0]
            if error is True and errors and (value in known or (value and not known))
            else None
        )
        return cls(
            sequences,
            names,
            value,
            find_column(table, error) if isinstance(error, str) else own_error,
            bins,
        )


def with_joined_names(table: pd.DataFrame) -> pd.DataFrame:
    """A table with the position, the old and the new residue in three columns, given names too."""
    parts = [named(table, names) for names in _NAME_PARTS]
    if any(len(columns) != 1 for columns in parts):
        return table
    old, position, new = (as_text(table[columns[0]]) for columns in parts)
    if new.str.contains(r"\d").any() or not old.str.fullmatch(r"[A-Za-z*-]{1,3}").any():
        return table
    joined = (old + position.str.removesuffix(".0") + new).mask(
        (old == "") | (position == "") | (new == ""), ""
    )
    return table.drop(columns=named(table, SEQUENCE_NAMES)).assign(variant=joined)


def _variant_columns(table: pd.DataFrame, chosen: str | None) -> tuple[str | None, str | None]:
    def holds_sequences(column: str) -> bool:
        cells = _examples(table, column)
        spelt = [len(cell) for cell in cells if re.fullmatch(r"[A-Za-z*-]+", cell)]
        alike = max(map(spelt.count, set(spelt)), default=0) > 0.8 * len(cells)
        return alike and len(set(cells)) > max(1, len(cells) / 50)

    if chosen is not None:
        candidates = [find_column(table, chosen)]
    else:
        candidates = named(table, SEQUENCE_NAMES)
        candidates = [column for column in candidates if _examples(table, column)] or candidates
        for first, second in _PREFERRED[1:]:
            if first in map(plain_name, candidates):
                candidates = [column for column in candidates if plain_name(column) != second]
        candidates = candidates or [
            c for c in table if looks_like_names(_examples(table, c)) or holds_sequences(c)
        ]
    names = [column for column in candidates if looks_like_names(_examples(table, column))]
    sequences = [column for column in candidates if column not in names]
    if len(names) == len(sequences) == 1:
        return sequences[0], names[0]
    column = _one_of(candidates, table, "sequence", "sequences or variant names")
    return (None, column) if names else (column, None)
