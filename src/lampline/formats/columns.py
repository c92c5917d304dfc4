"""A CSV file with a header and a puzzle in each row, whose rows become JSON records."""

import json
import re
from collections.abc import Iterator

from lampline.formats.codec import Detector
from lampline.formats.lines import Lines, UnreadableError
from lampline.model.messages import named

PUZZLE_KEY = "(?i)grid|board|puzzle|problem|question"


def column_records(lines: Lines, table: Detector, field: str | None) -> Iterator[tuple[int, str]]:
    """Each row after its line number, if the next line is a header with this field. Else nothing is taken."""
    header = lines.peek()
    if header.lstrip()[:1] in "[{":
        return
    separator = max(",;\t", key=header.count)
    names = [name.strip('" ') for name in header.split(separator, 10_000)]
    if field not in names:
        keys = [name for name in names if names[1:] and name.isidentifier() and re.search(PUZZLE_KEY, name)]
        if keys and ", " not in header and _has_wide_cells(lines, table, separator):
            advice = named("field", min(keys, key=len)[:50])
            raise UnreadableError("the input is a table with named columns; try " + advice)
        return
    import csv

    rows = csv.reader(
        (line + "\n" for line in lines), delimiter=separator, skipinitialspace=True, strict=True
    )
    try:
        names, number = [name.strip() for name in next(rows)], lines.number + 1
        for row in rows:
            record = {name: cell or None for name, cell in zip(names, row, strict=False)}
            if any(row[len(names) :]):
                record = {
                    "error": f"the row has more cells than the header: quote any that holds {separator!r}"
                }
            yield from [(number, json.dumps(record))] * any(map(str.strip, row))
            number = lines.number + 1
    except csv.Error as error:
        raise UnreadableError(f"the table is not CSV: {error}") from None


def _has_wide_cells(lines: Lines, table: Detector, separator: str) -> bool:
    """Whether a cell below the header could hold a puzzle. A link is read without a field."""
    header, row = next(lines), lines.peek()
    lines.put_back(header)
    is_wide = re.search(f'[{separator}"]', row) and re.search(f"[^{separator}]{{5}}", row)
    return bool(is_wide) and not table.opened_by(row)
