from lampline.runtime.budget import Budget

def lightup_search(
    cells: bytes, width: int, want_second: bool, seed: int, budget: Budget, /
) -> tuple[list[bytes], bytes | None]:
    """The solutions found and, if the search gave up, the board on which to look for the others."""

def lightup_narrow(cells: bytes, width: int, budget: Budget, /) -> bytes | None:
    """The board after propagation and probing, or None if they refute it."""

def lightup_list(
    cells: bytes, width: int, most: int, effort: int, budget: Budget, /
) -> tuple[list[bytes], bool]:
    """Solutions, until there are `most` or the effort is spent, and whether they are all."""

def lightup_components(cells: bytes, width: int, /) -> list[list[int]]:
    """The open cells, in groups that share no rule. The smallest come first."""

def lightup_clauses(cells: bytes, width: int, budget: Budget, /) -> tuple[int, bytes]:
    """The number of variables, and the clauses, for SAT.

    Variable 1 is true, and the next are the open cells' bulbs. A clause is C ints: its size and its literals.
    """

def set_effort(stage: str, effort: int, /) -> int:
    """Change an entry of kernel/search/efforts.hpp, for the whole process, and give what it was."""

meander_search = lightup_search
meander_narrow = lightup_narrow
meander_list = lightup_list

def meander_judge(
    cells: bytes, width: int, links: bytes, budget: Budget, /
) -> tuple[bytes | None, list[list[int]]]:
    """A solution with or near these links if one is found, and clauses against them if they are in pieces."""
