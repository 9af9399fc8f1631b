"""Variant names: ``A14D:Y20F``, ``T29S V622M``, ``p.[Asn1Gln;Ile2Leu]``, ``c.12A>G``."""

import re
from functools import lru_cache
from typing import NamedTuple

from Bio.Data.IUPACData import protein_letters_3to1

from ..core.alphabets import Position

STOP, INSERTION, DELETION = "stop", "insertion", "deletion"
UNKNOWN, NO_VARIANT = "unknown character", "missing variant"

_LETTERS = {three.upper(): one for three, one in protein_letters_3to1.items()}
_LETTERS |= {"TER": "*", "STOP": "*", "XAA": "X", "SEC": "U", "?": "X"}
_RESIDUE = "|".join([*sorted(map(re.escape, _LETTERS), key=len, reverse=True), r"[A-Z*\-]"])
_SUBSTITUTION = re.compile(rf"({_RESIDUE})(-?\d+)([A-Z]??)({_RESIDUE}|=|WT|DEL)")
_BASE_CHANGE = re.compile(r"(-?\d+)([ACGTU])>([ACGTUN])")
_WILD_TYPE = re.compile(r"_?WT|_SY|WILD[ _-]?TYPE|[\d_]*=")
_WRAPPING = re.compile(r"(?<![^\s:;,\[])(\w+\.\d+:)?[PCNGRM]\.|[\[\]()]")
_LENGTH_CHANGES = {
    "INS": INSERTION,
    "DUP": INSERTION,
    "EXT": INSERTION,
    "DEL": DELETION,
}


class Change(NamedTuple):
    position: Position
    old: str
    new: str


class Variant(NamedTuple):
    changes: tuple[Change, ...]
    problem: str | None  # Why it can't be a row of a model, if it can't.


def _position(number: str, insertion_code: str = "") -> Position:
    return f"{int(number)}{insertion_code.lower()}" if insertion_code else int(number)


@lru_cache(1 << 16)
def _parse_token(token: str) -> Variant | None:
    if _WILD_TYPE.fullmatch(token):
        return Variant((), None)
    if re.search(r"\d[A-Z]{0,3}FS($|[*\dTX])", token):
        return Variant((), "frameshift")
    if token in ("?", "0") or re.fullmatch(r"(\*\d+|-?\d+[+-]\d+)[ACGTU]>[ACGTU]", token):
        return Variant((), "no substitution in the sequence")
    if match := _BASE_CHANGE.fullmatch(token):
        return Variant(
            (Change(_position(match[1]), match[2], match[3]),), UNKNOWN if match[3] == "N" else None
        )
    if match := _SUBSTITUTION.fullmatch(token):
        old, new = (_LETTERS.get(residue, residue) for residue in (match[1], match[4]))
        new = old if new in ("=", "WT") else new
        if old in "-*":
            return Variant((), None if old == new else INSERTION)
        problem = {"*": STOP, "-": DELETION, "DEL": DELETION, "X": UNKNOWN}.get(new)
        return Variant((Change(_position(match[2], match[3]), old, new),), problem)
    kinds = (
        kind
        for word, kind in _LENGTH_CHANGES.items()
        if re.search(rf"\d[A-Z]*{word}|^{word}\d", token)
    )
    return Variant((), kind) if (kind := next(kinds, None)) else None


def parse_name(name: str) -> Variant | None:
    """The changes that a name lists; None if it is not a name. An empty one is the wild type."""
    text = _WRAPPING.sub("", name.upper())
    tokens = (
        [text]
        if _WILD_TYPE.fullmatch(text)
        else re.findall(r"(?:[^\s:;,/+|]|(?<=\d)\+(?=\d))+", text)
    )
    parts: list[Variant | None] = []
    for token in tokens:
        whole = _parse_token(token)
        # An underscore joins mutations in some tables, but marks a range in HGVS.
        parts += [whole] if whole else [_parse_token(piece) for piece in token.split("_")]
    if re.search(r"\b([A-Z])\d+\1[A-Z]\b", name):  # R97RG adds a residue; R97rG is at 97r.
        return Variant((), INSERTION)
    known = [part for part in parts if part]
    if len(known) < len(parts):
        return None
    changes = tuple(change for part in known for change in part.changes)
    return Variant(changes, next((part.problem for part in known if part.problem), None))


def looks_like_names(cells: list[str]) -> bool:
    variants = [parse_name(cell) for cell in cells]
    named = sum(bool(variant and (variant.changes or variant.problem)) for variant in variants)
    return named > variants.count(None)


def position_rank(position: Position) -> tuple[int, str]:
    """Sorts 214a after 214."""
    number = str(position).rstrip("abcdefghijklmnopqrstuvwxyz")
    return int(number), str(position)[len(number) :]
