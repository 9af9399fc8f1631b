"""A table as users save it, as a DataFrame of text indexed by row number."""

import csv
import itertools
import re
import zipfile
from collections.abc import Collection, Iterable, Sequence
from io import BytesIO

import pandas as pd

from .text import MISSING, FilePath, looks_numeric, read_bytes, read_lines, suffix_of

_SEPARATORS = ("\t", ";", ",", "|", " ")
_LOOK_AHEAD = 200

Row = tuple[int, list[str]]


def plain_name(name: object) -> str:
    """A column's name without case, spaces or punctuation, for matching."""
    return re.sub(r"[\W_]+", "", str(name).lower())


def _is_content(cells: Sequence[str]) -> bool:
    """Neither empty nor a comment. "#a1" beside a number is a row, and "#N/A" a missing value."""
    if not cells or not cells[0].startswith("#"):
        return any(cells)
    return (
        bool(re.fullmatch(r"#[^\s#:]+", cells[0]) and any(map(looks_numeric, cells[1:])))
        or cells[0].lower() in MISSING
    )


def _find_header(rows: list[Row], keys: Collection[str]) -> tuple[tuple[bool, int], int] | None:
    """The header's rank (whether it has a known name, and its width) and its place in `rows`."""
    best, widest_data = None, 0
    for place, (_, cells) in enumerate(rows):
        names = [cell for cell in cells if cell]
        known = any(plain_name(name) in keys for name in names)
        is_data = any(looks_numeric(name) or name.lower() in MISSING for name in names)
        if not names:
            widest_data = 0  # An empty row ends a title block.
        if not known and _is_content(cells) and is_data:
            widest_data = max(widest_data, len(names))
        # Unknown names under a row of data as wide would be a faulty row, not a header.
        if len(names) < 2 or not (known or (_is_content(cells) and len(names) > widest_data)):
            continue
        below = list(
            itertools.islice((row for _, row in rows[place + 1 :] if _is_content(row)), 50)
        )
        if below and not any(
            looks_numeric(cell) or (known and len(row) == len(cells))
            for row in below
            for cell in row
        ):
            continue
        if (
            below
            and below[0] != cells
            and _is_heading(below[0], len(names), keys if known else None)
        ):
            continue  # This is a title, and the header comes next.
        if best is None or (
            (known, len(names)) > best[0] and not (best[0][0] and place > best[1] + 2)
        ):
            best = ((known, len(names)), place)
    return best


def _is_heading(cells: list[str], width: int, keys: Collection[str] | None) -> bool:
    names = [cell for cell in cells if cell.lower() not in MISSING]
    if keys is None:
        return len(names) >= width and not re.search(r"\d", "".join(names))
    return any(plain_name(name) in keys for name in names) and not any(map(looks_numeric, names))


def _split(lines: Iterable[str], separator: str, strict: bool = True) -> list[Row]:
    """Rows with their line numbers."""
    # A quotation mark in a comment must not swallow the lines after it.
    safe = (line.replace('"', "") if line.startswith("#") else line for line in lines)
    reader = csv.reader(safe, delimiter=separator, skipinitialspace=separator != " ")
    rows, ended = [], 0
    try:
        for cells in reader:
            # A cell may hold line breaks. One that holds whole rows comes from a stray quote.
            if reader.line_num > ended + 1 and max(cell.count(separator) for cell in cells) >= max(
                1, len(cells) - 1
            ):
                raise csv.Error("it takes in the rows after it")
            rows.append((ended + 1, list(map(str.strip, cells))))
            ended = reader.line_num
    except csv.Error as error:
        if strict:
            raise ValueError(
                f"Row {ended + 1} has a quotation mark that is not closed ({error}). Remove or "
                "double it."
            ) from None
    return rows


def _from_text(lines: list[str], keys: Collection[str]) -> list[Row] | None:
    """The rows from the header on."""
    found = []
    for separator in _SEPARATORS:
        rows = _split(lines[:_LOOK_AHEAD], separator, strict=False)
        if header := _find_header(rows, keys):
            # Spaces come last, since names and titles hold them in any kind of file.
            found.append(((separator != " ", *header[0]), separator, header[1]))
    if not found:
        return None
    _, separator, place = max(found, key=lambda entry: entry[0])
    rows = _split(lines, separator)[place:]
    if separator == " ":
        # One space between fields allows empty ones; columns lined up with spaces don't.
        width = len(" ".join(rows[0][1]).split())
        ragged = (
            len(cells) < width or any(cells[width:]) for _, cells in rows if _is_content(cells)
        )
        if any(ragged):
            rows = [(number, [cell for cell in cells if cell]) for number, cells in rows]
            for number, cells in rows[1:]:
                if _is_content(cells) and len(cells) < len(rows[0][1]):
                    raise ValueError(
                        f"Row {number} has {len(cells)} fields between its spaces, and the header "
                        f"has {len(rows[0][1])}. Write NA in empty fields, or separate with tabs."
                    )
    return rows


def _from_workbook(path: FilePath, sheet: str | None, keys: Collection[str]) -> list[Row] | None:
    try:
        book = pd.read_excel(
            BytesIO(read_bytes(path)),
            None,
            header=None,
            dtype=str,
            na_filter=False,
            engine="openpyxl",
        )
    except (zipfile.BadZipFile, KeyError, OSError) as error:
        if isinstance(error, FileNotFoundError):
            raise
        raise ValueError(
            f"{path} is damaged or is not an .xlsx workbook; save it as .xlsx or CSV."
        ) from None
    if sheet is not None and sheet not in book:
        raise ValueError(f"There is no sheet {sheet!r}; the sheets are {list(book)}.")
    tables = {}
    for name in book if sheet is None else [sheet]:
        rows = [
            (k, [cell.strip() for cell in cells])
            for k, cells in enumerate(book[name].to_numpy().tolist(), 1)
        ]
        if header := _find_header(rows[:_LOOK_AHEAD], keys):
            tables[name] = (header[0][0], rows[header[1] :])
    likely = [name for name, (known, _) in tables.items() if known] or list(tables)
    if len(likely) > 1:
        raise ValueError(
            f"The sheets {likely} all hold tables. Pass sheet={likely[0]!r}, or another."
        )
    return tables[likely[0]][1] if likely else None


def _as_frame(rows: list[Row]) -> pd.DataFrame:
    header = rows[0][1]
    body = [row for row in rows[1:] if _is_content(row[1]) and row[1] != header]
    header = [header[0].lstrip("# "), *header[1:]]
    if body and body[0][1][0] == "1" and all(len(cells) == len(header) + 1 for _, cells in body):
        header.insert(0, "")  # R writes row names, but no name above them.
    width = len(header)
    for number, cells in body:
        if len(cells) != width:
            if any(cells[width:]):
                raise ValueError(
                    f"Row {number} has {len(cells)} fields, but the header has {width}. Put "
                    "quotation marks around any value that holds the separator."
                )
            cells[:] = (cells + [""] * width)[:width]
    names = [name or f"column {k}" for k, name in enumerate(header, 1)]
    index = pd.Index([number for number, _ in body], name="row")
    table = pd.DataFrame([cells for _, cells in body], index, names, dtype=object)
    return table.loc[:, [bool(name) or table.iloc[:, k].any() for k, name in enumerate(header)]]


def read_table(
    source: FilePath | pd.DataFrame, keys: Collection[str], sheet: str | None, encoding: str
) -> pd.DataFrame:
    """Read a table. `keys` are plain names of columns that give away the header row."""
    if isinstance(source, pd.DataFrame | pd.Series):
        source = pd.DataFrame(source)
        labelled = source.index.name is not None or source.index.inferred_type == "string"
        table = source.reset_index(drop=not labelled or source.index.name in source.columns)
        return table.rename(columns=str).rename_axis("row")
    if suffix_of(source) in (".xlsx", ".xlsm", ".xls"):
        rows = _from_workbook(source, sheet, keys)
    else:
        rows = _from_text(read_lines(source, encoding), keys)
    if rows is None:
        raise ValueError(
            f"Found no header in {source}. The table needs a row of column names, such as "
            "'sequence,value', above its numbers."
        )
    return _as_frame(rows)
