"""What the symbols of a typed grid mean: a kind's usual spellings, and the user's legend over them."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import chain
from typing import Generic, NamedTuple, Self, TypeVar

from lampline.formats.lines import quoted
from lampline.model.errors import BadInputError
from lampline.model.grid import cell_name, check_rectangle
from lampline.model.messages import named

Value = TypeVar("Value")

Fields = Sequence[Sequence[str]]
"""The text between the separators of each row. An empty spreadsheet cell is an empty string."""

MISSING = ("", "None", "null", "NaN", "nan", "NA", "<NA>")
"""What spreadsheets and programs write for an empty cell."""


class Alphabet(NamedTuple, Generic[Value]):
    spellings: Mapping[str, Value]
    rule: str
    """What a cell may be, for an error."""
    names: Mapping[str, Value] = {}
    """What a legend calls each value. An open cell comes first, and then a closed one."""

    def with_legend(self, legend: Mapping[str, str]) -> Self:
        own = {symbol: self.names[name] for symbol, name in legend.items()}
        return self._replace(spellings={**self.spellings, **own})

    @property
    def blanks(self) -> set[str]:
        """The ways to spell what an empty spreadsheet cell stands for."""
        return {symbol for symbol, value in self.spellings.items() if value == self.spellings.get("")}

    def spells(self, fields: Sequence[str]) -> bool:
        return all(field in self.spellings or _as_integer(field) in self.spellings for field in fields)

    def translate(self, table: Fields) -> list[list[Value]]:
        """Each cell's meaning."""
        written = {f: f if f in self.spellings else _as_integer(f) for f in set(chain.from_iterable(table))}
        if strangers := {field for field, symbol in written.items() if symbol not in self.spellings}:
            place = next((r, c) for r, row in enumerate(table) for c, f in enumerate(row) if f in strangers)
            found = f"{cell_name(place)} holds {quoted(written[table[place[0]][place[1]]])}"
            raise BadInputError(f"{found}, but {self.rule}" + self._advice(table))
        check_rectangle(table)
        meanings = {field: self.spellings[symbol] for field, symbol in written.items()}
        return [[meanings[field] for field in row] for row in table]

    def _advice(self, table: Fields) -> str:
        """A legend to try. Most cells of a board are open, and most of the rest are closed."""
        if not self.names or len(set(map(len, table))) > 1:
            return ""
        symbols = [_as_integer(field) for field, _ in Counter(chain.from_iterable(table)).most_common(20)]
        unknown = [symbol for symbol in symbols if symbol not in self.spellings]
        has_open = symbols[0] not in unknown and not self.blanks.isdisjoint(symbols)
        guessed = unknown if has_open else list(dict.fromkeys([symbols[0], *unknown]))
        pairs = zip(list(self.names)[has_open:], guessed[:4], strict=False)
        legend = " ".join(f"{name}={symbol}" for name, symbol in pairs)
        if not legend.isprintable() or len(legend) > 60 or re.search(r"[\s,=:]", "".join(guessed)):
            return ""
        return "; for other symbols try " + named("legend", legend)


def _as_integer(field: str) -> str:
    """NumPy and data frames write 6 as `6.`, `6.0` or `6.000e+00`."""
    whole = re.fullmatch(r"(-?\d{1,3})(?:\.0*+|(?:\.0*+)?[eE]\+0++)", field)
    return whole[1] if whole else field


def parse_legend(text: object, names: Sequence[str]) -> dict[str, str]:
    """The name for each symbol of `white=W,space block=B`."""
    if not isinstance(text, str) or not text.split():
        raise BadInputError(f"a legend is text such as '{names[0]}=W {names[1]}=B'")
    legend: dict[str, str] = {}
    for item in text.split():
        name, _, symbols = item.partition("=")
        if name.lower() not in names or not symbols.strip(","):
            choices = ", ".join(names)
            raise BadInputError(f"{quoted(item)} in the legend is not NAME=SYMBOL, with one of {choices}")
        for symbol in filter(None, symbols.replace("\ufe0f", "").split(",")):
            if legend.setdefault(" " if symbol == "space" else symbol, name.lower()) != name.lower():
                raise BadInputError(f"the legend gives {quoted(symbol)} two meanings")
    return legend
