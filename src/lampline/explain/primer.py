"""What a book shows of a set of rules: their phrases, a worked example and an ornament."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from lampline.model.puzzle import AnyGrid, AnyPuzzle


@dataclass(frozen=True, eq=False)
class Primer:
    name: str
    """The key of its name in a book's table of phrases."""
    section: str
    """The part of that table that has its rules and its example's words."""
    example: AnyPuzzle
    stages: tuple[AnyGrid, ...]
    """The example's position after each stage."""
    showpiece: AnyPuzzle
    """A board for the title page, with its solution as its marks."""
    accent: Literal["beam", "inside"]
    """The tone that goes with it on a cover."""
    further_rules: tuple[str, ...] = ()
    """The keys of phrases that follow its rules."""
    order: Mapping[str, Any] = field(default_factory=dict)
    """The genre's own options of `generate` that make such a puzzle."""
    look: Mapping[str, Any] = field(default_factory=dict)
    """The genre's own options of `draw` that show a solution at its best."""
