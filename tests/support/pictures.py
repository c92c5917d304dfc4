"""Reads pictures back: the pixels of a PNG, the path of a plot, and the pages of a PDF."""

import re
import shutil
import subprocess
from io import BytesIO
from xml.etree import ElementTree

import pytest
from PIL import Image

needs_poppler = pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs poppler-utils")


def poppler(*command):
    return subprocess.run(list(map(str, command)), capture_output=True, check=True).stdout


def pdf_pages(path):
    """The words of each page."""
    return [" ".join(page.split()) for page in poppler("pdftotext", path, "-").decode().split("\f")[:-1]]


def pdf_image(path, page=1, dpi=72):
    return grey(poppler("pdftoppm", "-png", "-r", dpi, "-f", page, "-l", page, path))


def grey(png):
    return Image.open(BytesIO(png)).convert("L")


def plotted_points(svg):
    """Where the pen is after each move of an SVG's only element, which must be one closed path."""
    (path,) = ElementTree.fromstring(svg)
    moves = re.findall(r"([A-Za-z])([^A-Za-z]*)", path.get("d"))
    assert [name for name, _ in moves if name in "MmZz"] == ["M", "Z"]
    points = [(0, 0)]
    for name, text in moves[:-1]:
        numbers = list(map(float, text.split()))
        right, down = {"h": (numbers[0], 0), "v": (0, numbers[0])}.get(name, numbers[-2:])
        points.append((points[-1][0] + right, points[-1][1] + down))
    return points[1:]
