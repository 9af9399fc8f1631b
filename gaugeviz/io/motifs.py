"""Motifs: JASPAR counts, MEME probabilities, and logomaker's tables."""

import re
from collections.abc import Iterator
from io import StringIO
from typing import NamedTuple

import numpy as np
import pandas as pd
from Bio import motifs

from ..core.alphabets import ALPHABETS
from ..core.checks import Floats, as_finite, as_number
from ..core.evidence import Evidence
from ..core.model import Model
from .columns import find_column
from .tables import plain_name, read_table
from .text import FilePath, as_numbers, looks_numeric, read_lines, stem_of, suffix_of

_KINDS = ("counts", "probabilities", "values")
_POSITION_NAMES = {"pos", "position"}
_DEFAULT_SITES = 20  # As MEME assumes.


class _Motif(NamedTuple):
    key: str
    name: str
    counts: pd.DataFrame  # (position, character)
    background: dict[str, float] | None = None
    holds_values: bool = False  # Energies or scores in place of counts.


def read_motifs(
    path: FilePath, *, kind: str | None = None, pseudocount: float = 0.5, encoding: str = "utf-8"
) -> dict[str, Model]:
    """Read motifs as unfixed additive models, by their identifiers.

    Counts and probabilities become log₂ odds against the file's background, or a uniform one.

    Parameters
    ----------
    path
        A JASPAR, ``.pfm`` or MEME file, or a table with a ``pos`` column and one per character.
    kind : {"counts", "probabilities", "values"}, optional
        What a table holds. ``"values"`` (energies or scores) are taken as they are; a table with
        negative numbers holds those.
    pseudocount : float, default 0.5
        Added to each count. Probabilities count as 20 sites, unless the file gives the number.
    """
    pseudocount = as_number(pseudocount, "pseudocount", 0, 1e300)
    kind = "values" if kind in ("energies", "scores") else kind
    if kind not in (None, *_KINDS):
        raise ValueError(f"kind must be one of {_KINDS}, not {kind!r}.")
    lines = (
        []
        if suffix_of(path) == ".xlsx"
        else [" ".join(line.split()) for line in read_lines(path, encoding)]
    )
    lines = [line for line in lines if line and not line.startswith("#")]
    if any(line.lower().startswith("letter-probability") for line in lines):
        found = list(_from_meme(lines))
    elif _is_jaspar(lines):
        found = [
            _as_kind(motif, kind or "counts", kind is None)
            for motif in _from_jaspar(lines, stem_of(path))
        ]
    else:
        table = _read_matrix(path, encoding)
        if kind is None and (table >= 0).all(axis=None):
            raise ValueError(
                f"Nothing in {path} says what its numbers are. Pass kind= as one of {_KINDS}."
            )
        found = [_as_kind(_Motif(stem_of(path), stem_of(path), table), kind or "values", False)]
    keys = pd.Index([motif.key for motif in found])
    if keys.has_duplicates:
        raise ValueError(f"Two motifs are called {keys[keys.duplicated()][0]!r}. Rename one.")
    return {motif.key: _as_model(motif, pseudocount) for motif in found}


def _as_kind(motif: _Motif, kind: str, assumed: bool) -> _Motif:
    table = motif.counts
    if (
        assumed
        and any(np.allclose(table.sum(axis=axis), 1, atol=0.02) for axis in (0, 1))
        and (table % 1).any(axis=None)
    ):
        raise ValueError(
            f"The motif {motif.key} holds probabilities, not counts. If its rows are A, C, G and "
            "T, pass kind='probabilities'."
        )
    counts = table * _DEFAULT_SITES if kind == "probabilities" else table
    return motif._replace(counts=counts, holds_values=kind == "values")


def _as_model(motif: _Motif, pseudocount: float) -> Model:
    if motif.holds_values:
        table = motif.counts
        return Model.from_arrays(0, table, alphabet="".join(table), positions=table.index).labelled(
            name=motif.name
        )
    counts = as_finite(motif.counts, f"The motif {motif.key}")
    if (counts < 0).any() or not (counts + pseudocount).all():
        raise ValueError(
            f"The motif {motif.key} has a negative count, or a zero and no pseudocount."
        )
    p: Floats = (counts + pseudocount) / (counts + pseudocount).sum(axis=1, keepdims=True)
    characters = "".join(motif.counts)
    background = np.array(
        [(motif.background or {}).get(c, 1 / len(characters)) for c in characters]
    )
    model = Model.from_arrays(
        0, np.log2(p / background), alphabet=characters, positions=motif.counts.index
    )
    units = f"log₂ odds (pseudocount {pseudocount:g})"
    return Model(
        model.space, model.layout, model.theta, name=motif.name, units=units, evidence=Evidence(p)
    )


def _is_jaspar(lines: list[str]) -> bool:
    """Whether the first motif starts with a row of counts, under a title or none."""
    first = next((k + 1 for k, line in enumerate(lines) if line.startswith(">")), 0)
    row = r"([A-Za-z] ?[:|]?)? ?\[?[\d. -]+\]?"
    return len(lines) >= first + 4 and re.fullmatch(row, lines[first]) is not None


def _from_jaspar(lines: list[str], stem: str) -> Iterator[_Motif]:
    text = "\n".join(lines)
    for record in re.split(r"(?m)^>", text)[1:] or [f"{stem}\n{text}"]:
        title, *rows = record.strip().splitlines()
        labels = [
            row[0].upper() if row[0].isalpha() else c for row, c in zip(rows, "ACGT", strict=False)
        ]
        numbers = [re.sub(r"^[A-Za-z]|[\[\]:|]", " ", row) for row in rows]
        if len(rows) != 4 or set(labels) not in (set("ACGT"), set("ACGU")):
            raise ValueError(f"The motif {title!r} needs four rows, one for each of A, C, G and T.")
        try:
            counts = motifs.read(StringIO("\n".join(numbers)), "pfm").counts
        except Exception as error:  # Biopython raises a bare Exception for uneven rows.
            raise ValueError(
                f"The motif {title!r} has uneven rows, or text among its counts: {error}"
            ) from None
        table = pd.DataFrame({label: counts[c] for label, c in zip(labels, "ACGT", strict=True)})
        yield _Motif(title.split()[0], title, table.sort_index(axis=1).set_axis(table.index + 1))


def _from_meme(lines: list[str]) -> Iterator[_Motif]:
    """Biopython would round the probabilities to whole counts."""
    head, *records = re.split(r"(?im)^MOTIF\b ?", "\n".join(lines))
    stated = re.search(r"(?im)^ALPHABET ?= ?(\w+)", head)
    frequencies = re.search(r"(?i)Background letter frequencies.*\n((?:\w [\d.e-]+\s)+)", head)
    cells = frequencies[1].upper().split() if frequencies else []
    background = dict(zip(cells[::2], map(float, cells[1::2]), strict=True))
    for record in records:
        title = record.splitlines()[0]
        match = re.search(
            r"(?im)^letter-probability matrix(.*)\n((?:[\d.][\d.e +-]*(?:\n|$))+)", record
        )
        rows = [row.split() for row in match[2].splitlines()] if match else []
        facts = dict(re.findall(r"(\w+) ?= ?(\S+)", match[1].lower())) if match else {}
        characters = (
            stated[1].upper()
            if stated
            else ALPHABETS["dna" if rows and len(rows[0]) == 4 else "protein"]
        )
        if (
            not rows
            or int(facts.get("w", len(rows))) != len(rows)
            or {len(row) for row in rows} != {len(characters)}
        ):
            raise ValueError(
                f"The motif {title!r} is cut short or malformed: it needs {facts.get('w', 'some')} "
                f"rows of {len(characters)} probabilities."
            )
        table = pd.DataFrame(np.array(rows, float), range(1, len(rows) + 1), list(characters))
        yield _Motif(
            title.split()[0],
            title,
            table * (float(facts.get("nsites", 0)) or _DEFAULT_SITES),
            background,
        )


def _read_matrix(path: FilePath, encoding: str) -> pd.DataFrame:
    table = read_table(path, _POSITION_NAMES, None, encoding)
    labels = [column for column in table if plain_name(column) in _POSITION_NAMES | {"column1"}]
    characters = sorted((column for column in table if len(column) == 1), key=str.upper)
    if table.empty or len(characters) < 2:
        raise ValueError(
            f"{path} is not a JASPAR or MEME file, nor a table with a column for each character: "
            f"its columns are {list(table)}."
        )
    matrix = pd.DataFrame({c.upper(): as_numbers(table[find_column(table, c)]) for c in characters})
    if (gaps := matrix.isna().any(axis=1)).any():
        raise ValueError(f"Row {table.index[gaps.argmax()]} has a missing value.")
    cells = table[labels[-1]] if labels else map(str, range(1, len(table) + 1))
    return matrix.set_axis(
        [int(float(cell.replace("−", "-"))) if looks_numeric(cell) else cell for cell in cells]
    )
