"""The text of a file, and numbers as people write them."""

import gzip
import re
import zlib
from os import PathLike
from pathlib import Path

import numpy as np
import pandas as pd

from ..core.checks import Floats, check_size

MAX_FILE_BYTES = 2_000_000_000
MISSING = {
    "",
    "na",
    "n/a",
    "#n/a",
    "nan",
    "null",
    "none",
    "-",
    "<na>",
    "nd",
    "#div/0!",
    "#num!",
    "#value!",
}

FilePath = str | PathLike[str]


def read_bytes(path: FilePath) -> bytes:
    file = Path(path).expanduser()
    check_size(file.stat().st_size, MAX_FILE_BYTES, "The file has {} bytes", "Split it.")
    if file.suffix.lower() != ".gz":
        return file.read_bytes()
    try:
        with gzip.open(file) as stream:
            check_size(
                stream.seek(MAX_FILE_BYTES + 1),
                MAX_FILE_BYTES,
                "Unpacked, the file has over {} bytes",
                "Split it.",
            )
            stream.seek(0)
            return stream.read()
    except (EOFError, gzip.BadGzipFile, zlib.error) as error:
        raise ValueError(f"{path} is truncated or is not a gzip file: {error}") from None


def as_lines(data: bytes, path: FilePath, encoding: str) -> list[str]:
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        raise ValueError(
            f"{path} is not {encoding} text (byte {error.start:,}). Save it as UTF-8, or pass "
            "encoding=, such as 'cp1252' or 'utf-16'."
        ) from None
    if "\0" in text:
        raise ValueError(
            f"{path} is binary or UTF-16, not {encoding} text. Save it as UTF-8, or pass encoding=."
        )
    return (
        text.removeprefix("\ufeff")
        .replace("\xa0", " ")
        .replace("\r\n", "\n")
        .replace("\r", "\n")
        .split("\n")
    )


def read_lines(path: FilePath, encoding: str) -> list[str]:
    return as_lines(read_bytes(path), path, encoding)


def suffix_of(path: FilePath) -> str:
    """The file's type by its name, without any ``.gz``."""
    return Path(Path(path).name.lower().removesuffix(".gz")).suffix


def stem_of(path: FilePath) -> str:
    return Path(re.sub(r"(?i)\.gz$", "", Path(path).name)).stem


def looks_numeric(cell: str) -> bool:
    return re.fullmatch(r"[-+−]?[\d.,]*\d[.,]?([eE][-+−]?\d+)?", cell) is not None


_GROUPED = {".": r"[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?", ",": r"[-+]?[1-9]\d{0,2}(\.\d{3})+(,\d*)?"}


def as_numbers(cells: pd.Series, decimal: str | None = None) -> Floats:
    """A column's numbers, with NaN where one is missing. The index gives the row in messages."""
    if decimal not in (None, ".", ","):
        raise ValueError(f"decimal must be '.' or ',', not {decimal!r}.")
    if pd.api.types.is_numeric_dtype(cells):
        return cells.to_numpy(float, na_value=np.nan)
    text = (
        cells.fillna("")
        .astype(str)
        .str.replace("−", "-")
        .str.replace(r"(?<=\d)[\s'’](?=\d{3})", "", regex=True)
    )
    with_comma = text[text.str.contains(",", regex=False)]
    if decimal is None and len(with_comma):
        grouped = with_comma.str.fullmatch(_GROUPED["."])
        if grouped.all() and not text.str.contains(r"\.|,.*,").any():
            raise ValueError(
                f"Row {with_comma.index[0]}: {with_comma.iloc[0]!r} in the column {cells.name!r} "
                "could have a decimal comma or a thousands separator. "
                "Pass decimal=',' or decimal='.'."
            )
        decimal = "." if grouped.all() else ","
    if decimal is not None:
        other = "," if decimal == "." else "."
        text = text.mask(text.str.fullmatch(_GROUPED[decimal]), text.str.replace(other, ""))
        # What is left of the other mark is no separator, so it must not pass for a decimal one.
        text = text.str.replace(other, "?").str.replace(decimal, ".")
    numbers = pd.to_numeric(text, errors="coerce").to_numpy(float)
    unread = text[np.isnan(numbers)]
    if len(bad := unread[~unread.str.lower().isin(MISSING)]):
        row = bad.index[0]
        raise ValueError(
            f"Row {row}: {cells[row]!r} in the column {cells.name!r} is not a number like the "
            "others. Correct it, or leave the cell empty."
        )
    return numbers
