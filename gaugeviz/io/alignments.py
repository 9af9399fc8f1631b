"""Alignments, as the region of their column frequencies."""

import re
from collections.abc import Iterable
from io import StringIO

import numpy as np
from Bio import AlignIO, SeqIO

from ..core.alphabets import ALPHABETS, Position, as_alphabets
from ..core.checks import as_number
from ..core.region import Region
from ..core.sequences import ascii_columns
from ..core.space import Space
from .text import FilePath, read_lines, stem_of, suffix_of

_ANNOTATIONS = {"ss_pred", "ss_conf", "ss_dssp", "sa_dssp"}


def read_alignment(
    path: FilePath,
    *,
    alphabet: str | None = None,
    positions: Iterable[Position] | None = None,
    pseudocount: float = 0,
    encoding: str = "utf-8",
) -> Region:
    """Read a FASTA, A2M, A3M or Stockholm alignment as the region of its column frequencies.

    In A2M and A3M, lower case and ``.`` are not columns. If the first header ends in
    ``/start-end``, the columns are that sequence's residues, under its numbering.

    Parameters
    ----------
    alphabet : str, optional
        The characters to count; by default DNA, RNA or protein. Others, such as X, are not
        counted, and nor are gaps unless the alphabet has ``-``.
    positions : list, optional
        For a numbered alignment, the positions to keep. Otherwise, labels for its columns.
    pseudocount : float, default 0
        Added to each count.
    """
    names, rows = _records(read_lines(path, encoding), path)
    has_inserts = suffix_of(path) in (".a2m", ".a3m")
    first = rows[0]
    rows = [re.sub(r"[a-z.]", "", row) if has_inserts else row.replace(".", "-") for row in rows]
    for name, row in zip(names, rows, strict=True):
        if len(row) != len(rows[0]) or not row:
            raise ValueError(
                f"The sequences are not aligned: {name} has {len(row)} columns, and {names[0]} has "
                f"{len(rows[0])}. (Name a file .a2m or .a3m if lower case is not a column.)"
            )
    cells = ascii_columns(rows)
    if has_inserts and (start := re.search(r"/(\d+)-\d+$", names[0])):
        residues = enumerate(re.sub(r"[.-]", "", first), int(start[1]))
        numbers = [number for number, residue in residues if not residue.islower()]
        cells = cells[cells[:, 0] != ord("-")]
        positions = numbers if positions is None else list(positions)
        numbering = Space.create(len(numbers), "dna", numbers)
        cells = cells[[numbering.index(position) for position in positions]]
    counts = np.array([np.bincount(column, minlength=128) for column in cells])
    (characters,) = as_alphabets(alphabet or _likely_alphabet(counts.sum(axis=0)), 1)
    # T and U are one base, whichever the file writes.
    if set(characters) <= set("-ACGTU"):
        counts[:, [ord("T"), ord("U")]] = counts[:, [ord("T"), ord("U")]].sum(axis=1, keepdims=True)
    weights = counts[:, list(characters.encode())] + as_number(pseudocount, "pseudocount", 0, 1e300)
    if not weights.any():
        raise ValueError(f"The alignment has none of the characters {characters}.")
    weights[~weights.any(axis=1)] = 1  # A column of gaps says nothing.
    return Region.from_probabilities(
        weights, alphabet=characters, positions=positions, name=stem_of(path)
    )


def _records(lines: list[str], path: FilePath) -> tuple[list[str], list[str]]:
    lines = [line.strip() for line in lines]
    marks = [k for k, line in enumerate(lines) if line.upper().startswith(("# STOCKHOLM", ">"))]
    if not marks:
        raise ValueError(
            f"{path} is not FASTA, A2M, A3M or Stockholm: no line starts with '>' or '# STOCKHOLM'."
        )
    head, *rest = lines[marks[0] :]
    try:
        if head.startswith(">"):
            text = "\n".join([head, *(line for line in rest if not line.startswith(("#", ";")))])
            records = list(SeqIO.parse(StringIO(text), "fasta"))
        elif "//" not in rest:
            raise ValueError("it has no closing '//', so it may be cut short")
        else:
            text = "\n".join([head.upper(), *(line.replace("\t", " ") for line in rest)])
            records = list(AlignIO.read(StringIO(text), "stockholm"))
    except ValueError as error:
        raise ValueError(f"Can't read the alignment {path}: {error}") from None
    # HH-suite stores secondary structure as if it were more sequences.
    records = [record for record in records if record.id not in _ANNOTATIONS] or records
    return [record.id for record in records], [
        str(record.seq).removesuffix("*") for record in records
    ]


def _likely_alphabet(totals: np.ndarray) -> str:
    def count(characters: str) -> int:
        return int(totals[list(characters.encode())].sum())

    if count("ACGTUN") < 0.9 * count(ALPHABETS["protein"] + "U"):
        return "protein"
    return "rna" if count("U") > count("T") else "dna"
