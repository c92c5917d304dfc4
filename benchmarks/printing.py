"""A long book, a large plot and photographs. No other tool makes these, so their times have no peer."""

import tempfile
from pathlib import Path
from statistics import correlation

from measure import lampline, show
from PIL import Image, ImageFilter, ImageOps

BOOK_PUZZLES = 1000
PLOT_SIDE = 500
PHOTO_SIDES = (150, 300, 500)
INK = {-1: 0, 1: 162, 2: 162, 3: 128, 4: 128, 5: 128, 6: 128, 7: 255, 8: 255}


def run(options):
    with tempfile.TemporaryDirectory() as folder:
        book(Path(folder))
        plot(Path(folder))
        photographs(Path(folder))


def book(folder):
    orders = [
        ("lightup", "easy", 300),
        ("lightup", "medium", 300),
        ("lightup", "hard", 200),
        ("meander", "easy", 200),
    ]
    puzzles = "".join(
        lampline(kind, "generate", "--json", "--grade", grade, "--count", number, "--seed", 1).out
        for kind, grade, number in orders
    )
    made = lampline("book", "-o", folder / "book.pdf", "--cover", folder / "cover.pdf", stdin=puzzles)
    assert made.status == 0
    assert len(puzzles.splitlines()) == BOOK_PUZZLES
    show(
        f"a book of {BOOK_PUZZLES:,} puzzles, proved and graded",
        f"{made.cpu:7.1f} s, {made.megabytes:.0f} MB",
    )


def plot(folder):
    made = lampline("meander", "draw", "--size", PLOT_SIDE, "--plot", "-o", folder / "plot.svg")
    assert made.status == 0
    assert (folder / "plot.svg").read_text().count("Z") == 1
    show(f"a {PLOT_SIDE}x{PLOT_SIDE} plot, solved and written", f"{made.cpu:7.1f} s, {made.megabytes:.0f} MB")


def photographs(folder):
    """Dithering may put a dot anywhere, so its likeness is about the most that a line could reach."""
    picture = Image.effect_mandelbrot((1000, 1000), (-0.8, 0.05, -0.7, 0.15), 200)
    picture = ImageOps.equalize(picture.filter(ImageFilter.GaussianBlur(3)))
    picture.save(folder / "photo.png")
    for side in PHOTO_SIDES:
        made = lampline(
            "meander",
            "draw",
            "--photo",
            folder / "photo.png",
            "--size",
            side,
            "-o",
            folder / "line.svg",
            "--json",
        )
        assert made.status == 0
        ink = Image.frombytes(
            "L", (side, side), bytes(INK[tile] for row in made.records[0]["solution"] for tile in row)
        )
        dark = ImageOps.invert(picture.resize(ink.size))
        ours, dots = (likeness(image, dark) for image in (ink, dark.convert("1").convert("L")))
        show(
            f"a photograph at {side}x{side}, drawn and written",
            f"{made.cpu:7.1f} s, {made.megabytes:.0f} MB; correlation {ours:.2f}, dithering {dots:.2f}",
        )


def likeness(*images):
    return correlation(*(image.filter(ImageFilter.GaussianBlur(1.4)).tobytes() for image in images))
