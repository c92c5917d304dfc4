"""A CSV file with a header and a puzzle in each row, whose rows become JSON records."""

import json
import re
from collections.abc import Iterator

from lampline.formats.codec import Detector
from lampline.formats.lines import Lines, UnreadableError

PUZZLE_KEY = "(?i)grid|board|puzzle|problem|question"


def column_records(lines: Lines, table: Detector, field: str | None) -> Iterator[tuple[int, str]]:
    """Each row after its line number, if the next line is such a header. Else nothing is taken."""
    header = lines.peek()
    separator = max(",;\t", key=header.count)
    names = [name.strip('" ') for name in header.split(separator, 10_000)]
    has_key = ", " not in header and any(
        re.fullmatch(r"[\w ]+", name) and re.search(PUZZLE_KEY, name) for name in names
    )
    if header.lstrip()[:1] in "[{" or not (field in names or (has_key and _is_wide(lines, table, separator))):
        return
    import csv

    rows = csv.reader((row + "\n" for row in lines), delimiter=separator, skipinitialspace=True, strict=True)
    surplus = {"error": f"the row has more cells than the header: quote any that holds {separator!r}"}
    try:
        names, number = [name.strip() for name in next(rows)], lines.number + 1
        for row in rows:
            record = {name: cell or None for name, cell in zip(names, row, strict=False)}
            if any(map(str.strip, row)):
                yield number, json.dumps(surplus if any(row[len(names) :]) else record)
            number = lines.number + 1
    except csv.Error as error:
        raise UnreadableError(f"the table is not CSV: {error}") from None


def _is_wide(lines: Lines, table: Detector, separator: str) -> bool:
    """Whether a cell below the header could hold a puzzle. A link is read without its table."""
    header, row = next(lines), lines.peek()
    lines.put_back(header)
    is_wide = re.search(f'[{separator}"]', row) and re.search(f"[^{separator}]{{5}}", row)
    return separator in header and bool(is_wide) and not table.opened_by(row)
