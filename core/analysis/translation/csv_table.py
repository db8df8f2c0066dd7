"""Rows as CSV: written so that a spreadsheet takes every cell for text, and read as spreadsheets save it."""

import csv
import functools
import io
import re
from collections.abc import Sequence

from core.analysis.translation.rows import Row
from core.formats.errors import FileError, Origin

_COLUMNS = ("id", "kind", "speaker", "context", "source", "translation", "comment", "review")
_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}"
_FIGURES = rf"(?=.*\d)(?:[\d\s.,:/%()$€£+-]|\b{_MONTH}\b|(?<=\d)e|[ap]m\b)*+$"
# What a spreadsheet takes for a formula, or for a number, a date or a truth that it then spells its own way.
_NOT_TEXT = re.compile(rf"'*\s*(?:[=+\-@]|{_FIGURES}|(?:true|false)\s*$)", re.IGNORECASE)
_SEPARATORS = ",;\t|"


def csv_bytes(rows: Sequence[Row]) -> bytes:
    """With a byte order mark, without which Excel does not take it for UTF-8."""
    extra = list(dict.fromkeys(name for row in rows for name in row.extra))
    # Line by line, here and in reading: one call on megabytes of text would keep Python's lock.
    data = io.BytesIO()
    text = io.TextIOWrapper(data, "utf-8-sig", newline="", write_through=True)
    writer = csv.writer(text)
    writer.writerow(map(_guarded, [*_COLUMNS, *extra]))
    for row in rows:
        cells = [getattr(row, name) for name in _COLUMNS] + [row.extra.get(name, "") for name in extra]
        writer.writerow(map(_guarded, cells))
    return data.getvalue()


def parse_csv(text: str, origin: Origin) -> list[Row]:
    lines = text.split("\n")
    start, separator = _find_header(lines, origin)
    # Spaces after a separator belong to the text, unless the header has them too.
    is_spaced = f"{separator} " in lines[start]
    body = (f"{line}\n" for line in lines[start:])
    reader = csv.reader(body, delimiter=separator, skipinitialspace=is_spaced, strict=True)
    records: list[list[str]] = []
    try:
        records.extend([_unguarded(cell) for cell in cells] for cells in reader)
    except csv.Error:
        cause = (
            f"row {start + len(records) + 1} has a quote that is not closed, or text after a closing quote"
        )
        raise FileError(origin, cause) from None
    names = _column_names(records[0], origin)
    rows = []
    for number, cells in enumerate(records[1:], start + 2):
        if any(cell.strip() for cell in cells[len(names) :]):
            cause = (
                f"row {number} has more cells than the header; a text with {separator!r} in it needs quotes"
            )
            raise FileError(origin, cause)
        named = dict(zip(names, cells, strict=False))
        known = {name: named.pop(name, "") for name in _COLUMNS}
        known["id"], known["review"] = known["id"].strip().lower(), known["review"].strip()
        extra = {name: cell for name, cell in named.items() if cell or not name.startswith("column ")}
        if any(cell.strip() for cell in cells) and known["id"] != "id":
            rows.append(Row(**known, extra=extra, place=f"row {number}"))
    return rows


def _find_header(lines: Sequence[str], origin: Origin) -> tuple[int, str]:
    for index, line in enumerate(lines):
        for separator in _SEPARATORS:
            if {"id", "translation"} <= {
                cell.strip().strip('"').strip().lower() for cell in line.split(separator)
            }:
                return index, separator
    raise FileError(origin, 'no row names the columns "id" and "translation"')


def _column_names(header: Sequence[str], origin: Origin) -> list[str]:
    names: list[str] = []
    for number, name in enumerate(map(str.strip, header), 1):
        if name.lower() in _COLUMNS:
            name = name.lower()
            if name in names:
                raise FileError(origin, f'two columns are named "{name}"; rename one')
        names.append(name if name and name not in names else f"column {number}")
    return names


# The window saves the whole table after each cell.
@functools.lru_cache(maxsize=1 << 17)
def _guarded(cell: str) -> str:
    return "'" + cell if _NOT_TEXT.match(cell) else cell


def _unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _NOT_TEXT.match(cell) else cell
