"""Every phrase that a book prints, from one TOML table for each language."""

import re
import tomllib
import unicodedata
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from lampline.explain.primer import Primer
from lampline.formats.lines import Lines
from lampline.model.errors import BadInputError
from lampline.model.grid import listed

FOLDER = Path(__file__).with_name("languages")
MODEL = FOLDER / "en.toml"
"""It says which keys there are, and what each may have filled in."""

_BLANK = re.compile(r"\{([^{}]*)\}")


@dataclass(frozen=True)
class Language:
    phrases: Mapping[str, tuple[str, ...]]
    """By keys such as `grades.easy`. Most have one text."""
    source: str = "the table of phrases"

    def __call__(self, key: str, **words: object) -> str:
        return self.each(key, **words)[0]

    def each(self, key: str, **words: object) -> list[str]:
        """The texts of a phrase. A table may lack one, so long as nothing prints it."""
        if key not in self.phrases:
            raise BadInputError(
                f"{self.source} lacks the phrase {key}: add it as {MODEL} has it, or give a based_on"
            )
        return [_BLANK.sub(lambda blank: str(words[blank[1]]), text) for text in self.phrases[key]]

    def rules(self, primer: Primer) -> list[str]:
        return [rule for key in (f"{primer.section}.rules", *primer.further_rules) for rule in self.each(key)]

    def grade(self, grade: str) -> str:
        """As it stands by itself, with a capital."""
        name = self(f"grades.{grade}")
        return name[:1].title() + name[1:]

    def puzzles(self, numbers: range) -> str:
        if len(numbers) == 1:
            return self("one_puzzle", number=numbers[0])
        return self("puzzle_range", first=numbers[0], last=numbers[-1])


def language(name: str = "en") -> Language:
    """One that comes with Lampline, or else the file of that name."""
    own = {file.stem: file for file in sorted(FOLDER.glob("*.toml"))}
    if not (file := own.get(name.lower(), Path(name))).exists():
        raise BadInputError(
            f"{name!r} is none of {', '.join(own)}, and no file; for a new language, copy {MODEL}"
        )
    table, model = _table(file), _table(MODEL)
    if (base := table.pop("based_on", None)) is not None:
        if str(base) not in own:
            raise BadInputError(f"{file}: based_on is one of {', '.join(own)}")
        table = _table(own[str(base)]) | table
    # A table that has no name for a meander without doubles gets one in its own words.
    if {"meander.name", "simpleloop.name"} <= table.keys():
        table.setdefault(
            "meander.name_without_doubles", f"{table['meander.name']} ({table['simpleloop.name']})"
        )
    if unknown := [key for key in table if key not in model]:
        raise BadInputError(f"{file} may have only the keys of {MODEL}; unknown: {listed(unknown)}")
    return Language({key: _checked(table[key], model[key], f"{file}: {key}") for key in table}, str(file))


def _table(file: Path) -> dict[str, object]:
    try:
        return dict(_flat(tomllib.loads(read_text(file))))
    except tomllib.TOMLDecodeError as error:
        raise BadInputError(f"{file}: {error}") from None


def _flat(table: Mapping[str, object], prefix: str = "") -> Iterator[tuple[str, object]]:
    for key, value in table.items():
        yield from _flat(value, f"{prefix}{key}.") if isinstance(value, dict) else [(prefix + key, value)]


def _checked(value: object, model: object, place: str) -> tuple[str, ...]:
    items = value if isinstance(value, list) else [value]
    texts = [item for item in items if isinstance(item, str)]
    if type(value) is not type(model) or not texts or texts != items:
        raise BadInputError(
            f"{place} must be {'a list of texts' if isinstance(model, list) else 'a text'} in quotes"
        )
    if isinstance(model, list) and place.endswith(".example") and len(texts) != len(model):
        raise BadInputError(f"{place} must have {len(model)} stages")
    if strange := sorted(set(_BLANK.findall(" ".join(texts))) - set(_BLANK.findall(str(model)))):
        raise BadInputError(f"{place} has {{{strange[0]}}}, which is not filled in there")
    return tuple(map(plain, texts))


def read_text(file: Path) -> str:
    """In whichever encoding puzzles may come."""
    try:
        return "\n".join(Lines(file.read_bytes()))
    except BadInputError as error:
        raise BadInputError(f"{file}: {error}") from None


def plain(text: object) -> str:
    """On one line, with each accent joined to its letter. A no-break space stays."""
    return re.sub(r"[^\S\xa0]+", " ", unicodedata.normalize("NFC", str(text))).strip()
