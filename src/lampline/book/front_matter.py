"""The pages before the puzzles: the title, the contents and the rules."""

from collections.abc import Iterator
from itertools import groupby

from lampline.book.plan import HEADING, Plan
from lampline.book.rules import Rules, rules_for
from lampline.book.typesetting import Setter, Style, board
from lampline.model.errors import BadInputError
from lampline.model.grid import plural
from lampline.model.steps import LEVELS
from lampline.render.shapes import Tone
from lampline.render.vector import Group, Item, Path, Weight, circle, line

LEAST_EXAMPLE = 40


def title_page(setter: Setter) -> Iterator[Item]:
    plan, design = setter.plan, setter.plan.design
    middle, scale = plan.width / 2, min(plan.width / 340, plan.height / 550)
    title = _largest(setter, design.title, 40 * scale, plan.height * 0.28)
    lines = title.block(middle, 0, design.title, plan.width)
    yield Group(0, plan.height * 0.3 - len(lines) * title.leading, 1, lines)
    rule = line(middle - 20 * scale, plan.height * 0.325, 40 * scale, 0)
    yield Path([rule], stroke=Tone.INK, width=2 * scale)
    for text, top, size in ((design.subtitle or _summary(plan), 0.355, 14), (design.author, 0.9, 15)):
        style = _largest(setter, text, size * scale, plan.height * 0.1, "regular")
        yield from style.block(middle, plan.height * top, text, plan.width)
    yield from _ornaments(plan)


def _largest(setter: Setter, text: str, size: float, height: float, weight: Weight = "bold") -> Style:
    """The largest centred style in which the text fits, with its words whole if that can be."""
    styles = [setter.style(size * 0.94**step, weight, "middle") for step in range(30)]
    width = setter.plan.width
    fitting = [style for style in styles if len(style.wrapped(text, width)) * style.leading <= height]
    if not fitting:
        raise BadInputError(f"{text[:30]!r}... is too long for the title page")
    whole = (style for style in fitting[:10] if all(style.width(word) <= width for word in text.split()))
    return next(whole, fitting[0])


def _summary(plan: Plan) -> str:
    ranks = [LEVELS.index(proven.grade) for proven in plan.puzzles.values()]
    easiest, hardest = LEVELS[min(ranks)], LEVELS[max(ranks)]
    if easiest == hardest:
        return plural(len(ranks), f"{easiest} puzzle")
    return f"{len(ranks):,} puzzles, from {easiest} to {hardest}"


def _ornaments(plan: Plan) -> Iterator[Item]:
    gap, number = 16, len(plan.rule_pages)
    side = min((plan.width * 0.9 + gap) / number - gap, plan.height * 0.33)
    left = (plan.width + gap - number * (side + gap)) / 2
    for index, rules in enumerate(plan.rule_pages.values()):
        picture = rules.ornament()
        yield board(picture, left + index * (side + gap), plan.height * 0.66 - side / 2, side / picture.width)


def contents_page(setter: Setter) -> Iterator[Item]:
    plan, size = setter.plan, min(11, setter.plan.width / 22)
    style, figures = setter.style(size), setter.style(size, "bold", "end")
    step = style.size * 2.1
    guides = [(f"How to solve {rules.name}", page) for page, rules in plan.rule_pages.items()]
    parts = list(_parts(plan))
    if (len(guides) + len(parts) + 1) * step > plan.height - HEADING:
        parts = [(_span(1, len(plan.puzzles)), min(plan.puzzle_pages))]
    yield from setter.heading("Contents")
    for index, (text, page) in enumerate([*guides, *parts, ("Answers", min(plan.answer_pages))], 1):
        y, text = HEADING - 6 + index * step, style.clipped(text, plan.width - 34)
        dots = range(int(plan.width - 28), int(style.width(text) + 6), -5)
        yield from (style.at(0, y, text), figures.at(plan.width, y, str(page)))
        yield Path([circle(x, y - 0.5, 0.5) for x in dots], fill=Tone.FAINT)


def _parts(plan: Plan) -> Iterator[tuple[str, int]]:
    """Each run of one kind and grade, with its first page."""
    page_of = {number: page for page, table in plan.puzzle_pages.items() for number in table.numbers}
    runs = groupby(plan.puzzles.items(), key=lambda item: (rules_for(item[1].puzzle).name, item[1].grade))
    for (name, grade), run in runs:
        numbers = [number for number, _ in run]
        yield f"{_span(numbers[0], numbers[-1])}: {name}, {grade}", page_of[numbers[0]]


def _span(first: int, last: int) -> str:
    return f"Puzzle {first}" if first == last else f"Puzzles {first} to {last}"


def rules_page(setter: Setter, rules: Rules) -> Iterator[Item]:
    """In the largest type that leaves the example its room."""
    plan = setter.plan
    for size in (14, 13, 12, 11, 10.5, 10, 9.5, 9, 8, 7):
        listed, top = _rules(setter, rules, size)
        example, side = _example(setter, rules, size * 0.88, plan.height - top)
        if side >= 1.1 * size**2:
            break
    if side < LEAST_EXAMPLE:
        raise BadInputError("the rules do not fit on a page of this size: choose a larger --trim")
    yield from (*setter.heading(f"How to solve {rules.name}"), *listed, Group(0, top, 1, example))


def _rules(setter: Setter, rules: Rules, size: float) -> tuple[list[Item], float]:
    """The numbered rules, and where they end."""
    style, bold, indent = setter.style(size), setter.style(size, "bold"), size * 1.5
    items: list[Item] = []
    y = float(HEADING)
    for number, rule in enumerate(rules.sentences, 1):
        lines = style.block(indent, y, rule, setter.plan.width - indent)
        items += [bold.at(0, lines[0].y, str(number)), *lines]
        y += len(lines) * style.leading + size * 0.35
    items.append(bold.at(0, y + size * 1.9, "A worked example"))
    return items, y + size * 3


def _example(setter: Setter, rules: Rules, size: float, height: float) -> tuple[list[Item], float]:
    """The stages in rows of two, each above its words; and the side of their boards."""
    style, gap = setter.style(size), 18
    columns = 2 if height > setter.plan.width / 2 else len(rules.stages)
    width, rows = (setter.plan.width + gap) / columns - gap, len(rules.stages) // columns
    words = max(len(style.wrapped(stage, width)) for stage in rules.stages.values()) * style.leading + 6
    side = min(width, (height + 10) / rows - 10 - words)
    items: list[Item] = []
    for index, (stage, picture) in enumerate(zip(rules.stages.values(), rules.pictures(), strict=True)):
        x, y = index % columns * (width + gap), index // columns * (side + words + 10)
        items += [
            board(picture, x, y, max(side, 1) / picture.width),
            *style.block(x, y + side + 6, stage, width),
        ]
    return items, side
