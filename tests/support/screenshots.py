"""Pictures of puzzles as imaginary programs and cameras might make them. Every look is drawn by lot."""

import colorsys
from io import BytesIO
from pathlib import Path
from random import Random

import cv2
import numpy as np
import reportlab
from PIL import Image, ImageDraw, ImageFont

from lampline import lightup
from lampline.render.vector import own_font_files

FONTS = [
    *own_font_files("a test").values(),
    *(Path(reportlab.__file__).parent / "fonts").glob("Vera*[ad].ttf"),
]
WORDS = [
    "Light Up",
    "Akari 10x10",
    "Undo",
    "Hint",
    "New game",
    "03:41",
    "Level 24",
    "Place bulbs to light every cell.",
]
QUIRKS = [
    "numerals",
    "chequered",
    "clue colour",
    "beams",
    "halos",
    "bevels",
    "raised blocks",
    "round blocks",
    "bulb colour",
    "cursor",
]
"""What sets a program apart. A look has up to three."""

ZOOM = 2
"""Everything is drawn this much larger, and then shrunk to smooth its edges."""


def position(rng, largest=14):
    """A puzzle with one solution, perhaps with some bulbs, one of which may be wrong, and some marks."""
    width = rng.randint(5, largest)
    size = width, rng.choice([width, width, rng.randint(5, largest)])
    made = next(lightup.generate(size=size, grade="easy", seed=rng.randrange(10**6)))
    share = rng.choice([0, 0, 0.2, 0.5, 1])
    bulbs = [cell for cell in made.puzzle.marked(made.solution).cells_with("*") if rng.random() < share]
    whites = made.puzzle.cells_with(".")
    bulbs += rng.sample(whites, int(share > 0 and rng.random() < 0.2))
    marks = [(*cell, "+") for cell in whites if rng.random() < share / 4]
    return made.puzzle.edited([*marks, *((*cell, "*") for cell in bulbs)])


def colour(rng, lightness, saturation=(0, 0.3), hue=(0, 1)):
    parts = colorsys.hls_to_rgb(*(rng.uniform(*span) for span in (hue, lightness, saturation)))
    return tuple(round(255 * part) for part in parts)


def mixed(one, other, share):
    return tuple(round(a + (b - a) * share) for a, b in zip(one, other, strict=True))


class Look:
    def __init__(self, rng, fonts, printed, quirks=None):
        self.theme = "print" if printed else rng.choice(["light", "light", "light", "dark", "inverse"])
        white, block, page, digit = {
            "print": ((1, 1), (0, 0.3), (1, 1), (1, 1)),
            "light": ((0.75, 1), (0, 0.4), (0.1, 1), (0.9, 1)),
            "dark": ((0.22, 0.4), (0, 0.08), (0, 0.15), (0.8, 1)),
            "inverse": ((0.08, 0.22), (0.55, 0.9), (0, 0.15), (0, 0.1)),
        }[self.theme]
        self.white, self.page, self.digit = (colour(rng, span) for span in (white, page, digit))
        self.block = colour(rng, block, (0, 0 if printed else 0.6))
        glow = colour(rng, (0.5, 0.8), (0.8, 1), rng.choice([(0.1, 0.17), (0.1, 0.17), (0.2, 0.55)]))
        self.lit = (
            self.white if printed or rng.random() < 0.15 else mixed(self.white, glow, rng.uniform(0.35, 1))
        )
        self.line = mixed(self.white, self.block, rng.uniform(0.4 if printed else 0.15, 1))
        self.ink = (30, 30, 30) if sum(self.lit) > 300 else (235, 235, 235)
        self.glass = rng.choice([(255, 255, 255), (255, 200, 30), (255, 150, 0), self.ink])
        self.done_digit = rng.choice(
            [self.digit, self.digit, mixed(self.digit, self.block, 0.55), (70, 200, 90)]
        )
        self.done_block = mixed(self.block, (30, 140, 70), 0.6) if rng.random() < 0.1 else self.block
        if printed or self.done_block != self.block or self.theme == "inverse":
            self.done_digit = self.digit
        self.grid = rng.choice(["lines", "lines", "lines", "dashes" if printed else "tiles", "under"])
        self.pen, self.frame = rng.uniform(0.02, 0.07), rng.choice([0, 0.04, 0.08, 0.14])
        self.rounding = rng.choice([0, 0.08, 0.18])
        self.bulb, self.radius = (
            rng.choice(["disc", "ring", "icon", "icon", "sun", "star"]),
            rng.uniform(0.26, 0.4),
        )
        self.mark, self.mark_size = rng.choice(["dot", "square", "cross"]), rng.uniform(0.05, 0.11)
        self.font, self.font_size = str(rng.choice(fonts)), rng.uniform(0.5, 0.85)
        self.has_labels = rng.random() < 0.25
        self.quirks = set() if printed else set(rng.sample(QUIRKS, rng.choice([0, 1, 1, 2, 3])))
        self.quirks = quirks or self.quirks
        self.numerals = (
            rng.choice(["bars", "tallies", "pips", "letters"]) if "numerals" in self.quirks else ""
        )
        self.letters = rng.sample("ABEFGHKMNPRTVWXY&%?", 5)
        self.chequer = mixed(self.white, self.block, rng.uniform(0.08, 0.22))
        self.accent = colour(rng, (0.4, 0.7), (0.5, 1))
        self.clue_block, self.beam = self.block, mixed(glow, self.ink, 0.15)
        if "clue colour" in self.quirks:
            self.clue_block = self.done_block = mixed(self.accent, self.block, rng.uniform(0, 0.5))
            self.digit = self.done_digit = (0, 0, 0) if sum(self.clue_block) > 400 else (255, 255, 255)
        if "chequered" in self.quirks and rng.random() < 0.6:
            self.grid = "none"


def lit_cells(puzzle):
    lit = set()
    for row, column in puzzle.cells_with("*"):
        for down, across in (0, 1), (1, 0), (0, -1), (-1, 0):
            r, c = row, column
            while 0 <= r < puzzle.height and 0 <= c < puzzle.width and puzzle.grid[r][c] in ".*+":
                lit.add((r, c))
                r, c = r + down, c + across
    return lit


def box(x, y, across, down=None):
    return x - across, y - (down or across), x + across, y + (down or across)


def draw_bulb(pen, x, y, side, look):
    radius, line = look.radius * side, {"outline": look.ink, "width": max(ZOOM, side // 25)}
    turns = np.linspace(0, 2 * np.pi, 11)[:-1]
    rays = np.column_stack([np.sin(turns), -np.cos(turns)]) * radius
    if look.bulb == "icon":
        pen.rectangle(box(x, y + 0.6 * radius, 0.3 * radius, 0.4 * radius), look.ink)
        pen.ellipse(box(x, y - 0.3 * radius, 0.72 * radius), look.glass, **line)
    elif look.bulb == "sun":
        for dx, dy in rays * 1.1:
            pen.line((x + 0.8 * dx, y + 0.8 * dy, x + dx, y + dy), look.ink, line["width"])
        pen.ellipse(box(x, y, 0.65 * radius), look.glass, **line)
    elif look.bulb == "star":
        pen.polygon(
            [(x + dx * k, y + dy * k) for (dx, dy), k in zip(rays, [1.15, 0.6] * 5, strict=True)],
            look.glass,
            **line,
        )
    else:
        pen.ellipse(box(x, y, radius), look.glass if look.bulb == "disc" else None, **line)


def draw_mark(pen, x, y, side, look, ground):
    size, ink = look.mark_size * side, (30, 30, 30) if sum(ground) > 330 else (220, 220, 220)
    if look.mark == "cross":
        for way in -1, 1:
            pen.line(
                (x - 2.6 * size, y - 2.6 * size * way, x + 2.6 * size, y + 2.6 * size * way),
                ink,
                side // 14,
            )
    else:
        (pen.ellipse if look.mark == "dot" else pen.rectangle)(box(x, y, size), ink)


def draw_lines(pen, puzzle, left, top, side, look):
    width = max(ZOOM, round(look.pen * side))
    step, dash = (side / 4, side / 7) if look.grid == "dashes" else (side, side)
    for column in range(puzzle.width + 1):
        for y in np.arange(0, puzzle.height * side - 1, step) + top:
            pen.line((left + column * side, y, left + column * side, y + dash), look.line, width)
    for row in range(puzzle.height + 1):
        for x in np.arange(0, puzzle.width * side - 1, step) + left:
            pen.line((x, top + row * side, x + dash, top + row * side), look.line, width)


def draw_number(pen, x, y, side, look, number, ink):
    steps = (np.arange(number) - (number - 1) / 2) * 0.17 * side
    if look.numerals in ("", "letters"):
        font = ImageFont.truetype(look.font, look.font_size * side * (0.8 if look.numerals else 1))
        _, high, _, low = font.getbbox("0", anchor="mm")
        text = look.letters[number] if look.numerals else str(number)
        pen.text((x, y - (high + low) / 2), text, ink, font, "mm")
    elif number == 0:
        for across, down in (-0.15, -0.12), (0.15, -0.12), (0, 0.08):
            pen.arc(box(x + across * side, y + down * side, 0.1 * side), 0, 180, ink, side // 16)
    elif look.numerals == "pips":
        for turn in np.arange(number) * 2 * np.pi / number + np.pi / 4:
            reach = 0.2 * side * (number > 1)
            pen.ellipse(box(x + reach * np.cos(turn), y + reach * np.sin(turn), 0.08 * side), ink)
    else:
        for step in steps:
            bar = box(x, y + step, 0.25 * side, 0.035 * side)
            pen.rectangle(
                bar if look.numerals == "bars" else box(x + step, y, 0.035 * side, 0.25 * side), ink
            )


def draw_tile(pen, x, y, side, look, fill):
    gap, rounding = (max(look.pen * side, ZOOM / 2), look.rounding * side) if look.grid == "tiles" else (0, 0)
    left, top, right, bottom = edge = box(x, y, side / 2 - gap)
    pen.rounded_rectangle(edge, rounding, fill)
    if "bevels" in look.quirks:
        for corner, shade in ((left, top), (255, 255, 255)), ((right, bottom), (0, 0, 0)):
            pen.line([(left, bottom), corner, (right, top)], mixed(fill, shade, 0.35), side // 12)


def draw_floor(pen, puzzle, centre, side, look):
    lit, bulbs = lit_cells(puzzle), puzzle.cells_with("*")
    fills = {}
    for cell in puzzle.cells_with(".*+#01234"):
        is_dark = "chequered" in look.quirks and sum(cell) % 2
        fills[cell] = look.chequer if is_dark else look.white
        if cell in lit:
            fills[cell] = mixed(look.lit, fills[cell], 0.15)
        if "bulb colour" in look.quirks and cell in bulbs:
            fills[cell] = mixed(look.lit, look.accent, 0.4)
        if "cursor" in look.quirks and cell == (2, 3):
            fills[cell] = mixed(fills[cell], look.accent, 0.25)
        draw_tile(pen, *centre(cell), side, look, fills[cell])
    for bulb in bulbs if "beams" in look.quirks else ():
        for cell in lit_cells(puzzle.bare().edited([(*bulb, "*")])):
            pen.line([centre(bulb), centre(cell)], look.beam, round(3 * look.pen * side))
    for cell in bulbs:
        for step in range(10 * ("halos" in look.quirks)):
            glow = mixed(fills[cell], (255, 240, 150), step / 14)
            pen.ellipse(box(*centre(cell), (0.48 - 0.03 * step) * side), glow)
        draw_bulb(pen, *centre(cell), side, look)
    for cell in puzzle.cells_with("+"):
        draw_mark(pen, *centre(cell), side, look, fills[cell])


def draw_blocks(pen, puzzle, centre, side, look):
    bulbs = puzzle.cells_with("*")
    for r, c in puzzle.cells_with("#01234"):
        (x, y), symbol = centre((r, c)), puzzle.grid[r][c]
        is_done = symbol == str(sum(abs(r - row) + abs(c - column) == 1 for row, column in bulbs))
        fill = look.block if symbol == "#" else look.done_block if is_done and bulbs else look.clue_block
        if "round blocks" in look.quirks:
            pen.rounded_rectangle(box(x, y, 0.44 * side), (0.2 + look.rounding) * side, fill)
        else:
            if "raised blocks" in look.quirks:
                draw_tile(pen, x, y, side, look, mixed(fill, look.white, 0.2))
                x, y = x + 0.25 * side * (c / puzzle.width - 0.5), y + 0.25 * side * (r / puzzle.height - 0.5)
            draw_tile(pen, x, y, side, look, fill)
        if symbol.isdigit():
            draw_number(pen, x, y, side, look, int(symbol), look.done_digit if is_done else look.digit)


def draw_board(pen, puzzle, left, top, side, look):
    def centre(cell):
        return left + (cell[1] + 0.5) * side, top + (cell[0] + 0.5) * side

    rim = look.frame * side
    edge = left - rim, top - rim, left + puzzle.width * side + rim, top + puzzle.height * side + rim
    pen.rectangle(edge, look.line if look.grid == "tiles" else look.block)
    draw_floor(pen, puzzle, centre, side, look)
    if look.grid == "under":
        draw_lines(pen, puzzle, left, top, side, look)
    draw_blocks(pen, puzzle, centre, side, look)
    if look.grid in ("lines", "dashes"):
        draw_lines(pen, puzzle, left, top, side, look)


def draw_surroundings(pen, size, board, side, look, rng):
    left, top, right, bottom = board
    ink = (20, 20, 20) if sum(look.page) > 380 else (225, 225, 225)
    font = ImageFont.truetype(look.font, 0.4 * side)
    for number in range(look.has_labels * round((right - left) / side)):
        pen.text((left + (number + 0.5) * side, top - 0.45 * side), str(number + 1), ink, font, "mm")
    for number in range(look.has_labels * round((bottom - top) / side)):
        pen.text((left - 0.45 * side, top + (number + 0.5) * side), str(number + 1), ink, font, "mm")
    for y in np.arange(top - 1.3 * side, 0, -side):
        pen.text((rng.uniform(0, left + side), y), "  ".join(rng.sample(WORDS, 3)), ink, font, "lm")
    for y in np.arange(bottom + rng.uniform(0.9, 1.5) * side, size[1], 1.5 * side):
        wide = rng.choice([0.45, 0.45, 1.2]) * side
        for x in np.arange(left + wide, right, 2 * wide + rng.uniform(0.1, 0.4) * side)[: rng.randint(0, 6)]:
            pen.rounded_rectangle(box(x, y, wide, 0.45 * side), side / 8, mixed(look.page, ink, 0.12), ink)
            pen.text((x, y), rng.choice("?<>123"), ink, font, "mm")


def photographed(image, rng):
    """Bent, tilted, on a desk, in uneven light, out of focus and grainy."""
    pixels = np.asarray(image).astype(np.float32)
    height, width = pixels.shape[:2]
    y, x = np.mgrid[:height, :width].astype(np.float32)
    bend = rng.uniform(-0.006, 0.006) * height * np.cos(x / width * np.float32(np.pi * 1.5))
    pixels = cv2.remap(pixels, x, y + bend, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    corners = np.float32([[0, 0], [width, 0], [width, height], [0, height]])
    moved = corners + np.float32(
        [[rng.uniform(-0.05, 0.05) * side for side in (width, height)] for _ in corners]
    )
    turn = np.vstack([cv2.getRotationMatrix2D((width / 2, height / 2), rng.uniform(-8, 8), 0.8), [0, 0, 1]])
    tilt = turn @ cv2.getPerspectiveTransform(corners, moved)
    pixels = cv2.warpPerspective(pixels, tilt, (width, height), borderValue=colour(rng, (0.1, 0.7)))
    noise = np.random.default_rng(rng.randrange(10**6))
    light = cv2.resize(
        noise.uniform(0.45, 1, (3, 3)).astype(np.float32), (width, height), interpolation=cv2.INTER_CUBIC
    )
    pixels = (
        (20 + 0.85 * pixels) * light[..., None] * np.float32([1, rng.uniform(0.9, 1), rng.uniform(0.75, 1)])
    )
    pixels = cv2.GaussianBlur(pixels, (0, 0), rng.uniform(0.5, 1.3)) + noise.normal(
        0, rng.uniform(1, 6), (height, width, 1)
    )
    return Image.fromarray(pixels.clip(0, 255).astype(np.uint8))


def picture(puzzle, rng, *, photo=False, fonts=FONTS, quirks=None):
    """The bytes of a PNG, a JPEG or a WebP."""
    look, side = Look(rng, fonts, photo, quirks), ZOOM * rng.randint(*((30, 60) if photo else (18, 60)))
    left, top, right, below = (round(rng.uniform(1 if photo else 0.2, 4) * side) for _ in range(4))
    board = left, top, left + puzzle.width * side, top + puzzle.height * side
    image = Image.new("RGB", size := (board[2] + right, board[3] + below), look.page)
    draw_surroundings(pen := ImageDraw.Draw(image), size, board, side, look, rng)
    draw_board(pen, puzzle, left, top, side, look)
    scale = rng.choice([1, rng.uniform(0.75, 1.2)]) / ZOOM
    image = image.resize([round(length * scale) for length in size], Image.Resampling.HAMMING)
    form = "JPEG" if photo else rng.choice(["PNG", "PNG", "JPEG", "WEBP"])
    (photographed(image, rng) if photo else image).save(
        file := BytesIO(), form, quality=rng.randint(50, 90), compress_level=1
    )
    return file.getvalue()


def sample(seed, *, largest=14, fonts=FONTS, quirks=None):
    """A picture, and the puzzle that should be read from it. One in five is a photograph."""
    rng = Random(seed)
    puzzle = position(rng, largest)
    return picture(puzzle, rng, photo=seed % 5 == 0, fonts=fonts, quirks=quirks), puzzle
