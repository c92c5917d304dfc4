"""The pages before the puzzles: the title, the typed texts, the contents and the rules."""

import re
import unicodedata
from collections.abc import Iterator

from lampline.book.language import Language
from lampline.book.plan import HEADING, Section
from lampline.book.rules import example_pictures, picture_of
from lampline.book.typesetting import Setter
from lampline.explain.primer import Primer
from lampline.model.errors import BadInputError
from lampline.model.messages import named
from lampline.render.print_style import in_black
from lampline.render.shapes import Tone
from lampline.render.vector import Group, Item, Path, circle, line

LEAST_EXAMPLE = 40
LARGE_SIZES: tuple[float, ...] = (22, 20, 18, 16, 14, 12)
"""For the rules and the example when each has a page."""

_NOTICE = re.compile("©|copyright", re.IGNORECASE)
_HEADING = re.compile(r"(.{0,39}[^.,;:!\n])\n\n+")
"""A short first line that is no sentence, with a blank line after it."""


def title_page(setter: Setter) -> Iterator[Item]:
    plan, design = setter.plan, setter.plan.design
    middle, scale = plan.width / 2, min(plan.width / 340, plan.height / 550)
    title = setter.largest(design.shown_title, 40 * scale, plan.width, plan.height * 0.28)
    lines = title.block(middle, 0, design.shown_title, plan.width)
    yield Group(0, plan.height * 0.3 - len(lines) * title.leading, 1, lines)
    rule = line(middle - 20 * scale, plan.height * 0.325, 40 * scale, 0)
    yield Path([rule], stroke=Tone.INK, width=2 * scale)
    for text, top, size in ((setter.subtitle, 0.355, 14), (design.author, 0.9, 15)):
        style = setter.largest(text, size * scale, plan.width, plan.height * 0.1, "regular")
        yield from style.block(middle, plan.height * top, text, plan.width)
    yield from _ornaments(setter)


def typed_page(setter: Setter, text: str, number: int) -> Iterator[Item]:
    """Line for line. A copyright notice is small and at the foot; any other text may open with a heading."""
    plan, typed = (
        setter.plan,
        [line.rstrip() for line in unicodedata.normalize("NFC", text).expandtabs(4).splitlines()],
    )
    body, is_notice = "\n".join(typed).strip("\n"), bool(_NOTICE.search(text))
    if heading := not is_notice and _HEADING.match(body):
        yield from setter.heading(heading[1].strip())
        body = body[heading.end() :]
    room = plan.height - (HEADING if heading else 0)
    styles = [setter.style(half / 2) for half in range(18 if is_notice else 22, 13, -1)]
    # The type shrinks a little to keep a hard-wrapped text's lines whole, and more to fit.
    whole = [
        style
        for style in styles
        if style.size >= 8.5 and max(map(style.width, body.split("\n"))) <= plan.width
    ]
    for style in whole + styles:
        if (spare := room - len(style.wrapped(body, plan.width)) * style.leading) >= 0:
            top = spare if is_notice else HEADING if heading else min(HEADING, spare)
            yield from style.block(0, top, body, plan.width)
            return
    raise BadInputError(
        named("front") + f" number {number} is too long for one page: split it into several files"
    )


def _ornaments(setter: Setter) -> Iterator[Item]:
    plan = setter.plan
    gap, number = 16, len(plan.kinds)
    side = min((plan.width * 0.9 + gap) / number - gap, plan.height * 0.33)
    left = (plan.width + gap - number * (side + gap)) / 2
    for index, rules in enumerate(plan.kinds):
        picture = in_black(picture_of(rules.showpiece, **rules.look))
        x, y = left + index * (side + gap), plan.height * 0.66 - side / 2
        yield setter.illustration(picture, x, y, side / picture.width)


def contents_page(setter: Setter) -> Iterator[Item]:
    plan, say, size = setter.plan, setter.say, min(11, setter.plan.width / 22)
    style, figures = setter.style(size), setter.style(size, "bold", "end")
    step, end = style.size * 2.1, plan.width - 28 * setter.enlargement
    guides = [(say("how_to_solve", name=say(rules.name)), page) for page, rules in plan.rule_pages.items()]
    parts = [
        (_section_name(say, run), plan.page_of[run.numbers[0]] - bool(plan.sections))
        for run in plan.sections or plan.runs(by_kind=True)
    ]
    if (len(guides) + len(parts) + 1) * step > plan.height - HEADING:
        parts = [(say.puzzles(plan.numbers), parts[0][1])]
    yield from setter.heading(say("contents"))
    for index, (text, page) in enumerate([*guides, *parts, (say("answers"), min(plan.answer_pages))], 1):
        y, text = HEADING - 6 + index * step, style.clipped(text, end - 6)
        dots = range(int(end), int(style.width(text) + 6), -5)
        yield from (style.at(0, y, text), figures.at(plan.width, y, str(page)))
        yield Path([circle(x, y - 0.5, 0.5) for x in dots], fill=Tone.FAINT)


def _section_name(say: Language, section: Section) -> str:
    if section.rules is None:
        return say.grade(section.grade)
    name, grade = say(section.rules.name), say(f"grades.{section.grade}")
    return say("section", puzzles=say.puzzles(section.numbers), name=name, grade=grade)


def rules_page(setter: Setter, rules: Primer) -> Iterator[Item]:
    """In the largest type that fits, and that leaves the example its room if that shares the page."""
    plan = setter.plan
    yield from setter.heading(setter.say("how_to_solve", name=setter.say(rules.name)))
    if plan.has_example_pages:
        for size in LARGE_SIZES:
            listed, end = _rules(setter, rules, size)
            if end <= plan.height:
                yield from listed
                return
        raise _no_room()
    for size in (14, 13, 12, 11, 10.5, 10, 9.5, 9, 8, 7):
        listed, end = _rules(setter, rules, size)
        example, side = _example(setter, rules, size * 0.88, plan.height - end - size * 3)
        if side >= 1.1 * size**2:
            break
    if side < LEAST_EXAMPLE:
        raise _no_room()
    yield from listed
    yield setter.style(size, "bold").at(0, end + size * 1.9, setter.say("worked_example"))
    yield Group(0, end + size * 3, 1, example)


def example_page(setter: Setter, rules: Primer) -> Iterator[Item]:
    for size in LARGE_SIZES:
        example, side = _example(setter, rules, size, setter.plan.height - HEADING)
        if side >= 11 * size:
            break
    if side < LEAST_EXAMPLE:
        raise _no_room()
    yield from (*setter.heading(setter.say("worked_example")), Group(0, HEADING, 1, example))


def _no_room() -> BadInputError:
    return BadInputError("the rules do not fit on a page of this size: choose a larger " + named("trim"))


def _rules(setter: Setter, rules: Primer, size: float) -> tuple[list[Item], float]:
    """The numbered rules, and where they end."""
    style, bold = setter.style(size), setter.style(size, "bold")
    items: list[Item] = []
    y, indent = float(HEADING), style.size * 1.5
    for number, rule in enumerate([*setter.say.rules(rules), setter.say("one_solution")], 1):
        lines = style.block(indent, y, rule, setter.plan.width - indent)
        items += [bold.at(0, y + style.size, str(number)), *lines]
        y += len(lines) * style.leading + size * 0.35
    return items, y


def _example(setter: Setter, rules: Primer, size: float, height: float) -> tuple[list[Item], float]:
    """The stages in rows of two, each above its words; and the side of their boards."""
    style, gap, reasons = setter.style(size), 18, setter.say.each(f"{rules.section}.example")
    columns = 2 if height > setter.plan.width / 2 else len(rules.stages)
    width, rows = (setter.plan.width + gap) / columns - gap, len(rules.stages) // columns
    words = (
        max(len(style.wrapped(stage, width)) for stage in reasons) * style.leading + 6 + setter.plan.growth
    )
    side = min(width, (height + 10) / rows - 10 - words)
    items: list[Item] = []
    for index, (stage, picture) in enumerate(zip(reasons, example_pictures(rules), strict=True)):
        x, y = index % columns * (width + gap), index // columns * (side + words + 10)
        items += [
            setter.illustration(picture, x, y, max(side, 1) / picture.width),
            *style.block(x, y + side + 6, stage, width),
        ]
    return items, side
