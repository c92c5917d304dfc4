"""Reads the digits 0 to 4 in any common typeface, by their nearest neighbour among pen-drawn models.

A glyph is scaled to a fixed box and described by a histogram of oriented gradients, which says where its
strokes run and little of their weight or serifs.
"""

from functools import cache
from itertools import product

import cv2
import numpy as np

from lampline.vision.lattice import Array

_OVAL = "50,0 22,7 5,27 0,50 5,73 22,93 50,100 78,93 95,73 100,50 95,27 78,7 50,0"
_BOWL = "35,46 65,49 90,60 98,75 86,92 50,100 22,97 0,86"
STROKES = {
    "0": (
        _OVAL,
        f"{_OVAL} / 85,20 15,80",
        f"{_OVAL} / 50,46 50,54",
        "25,0 4,8 0,25 0,75 4,92 25,100 75,100 96,92 100,75 100,25 96,8 75,0 25,0",
    ),
    "1": (
        "50,0 50,100",
        "20,24 70,0 70,100",
        "35,4 70,0 70,100",
        "10,18 52,0 52,100 / 5,100 98,100",
        "20,8 50,0 50,100 / 20,100 80,100",
    ),
    "2": (
        "3,20 18,5 48,0 78,6 92,25 82,46 40,73 0,100 100,100",
        "5,8 45,0 78,6 92,25 80,48 5,100 100,100",
        "12,28 4,18 22,3 50,0 82,8 94,27 78,48 25,72 3,88 0,100 96,100 100,80",
    ),
    "3": (
        f"4,13 25,2 50,0 80,6 91,23 76,40 35,46 / {_BOWL}",
        f"12,24 8,14 28,2 52,0 80,7 89,23 74,39 40,46 / {_BOWL} 4,76",
        f"5,0 92,0 38,44 / {_BOWL}",
    ),
    "4": (
        "74,100 74,0 0,72 100,72",
        "72,100 72,0 0,66 100,66 / 48,100 96,100",
        "50,0 0,72 100,72 / 74,38 74,100",
        "10,0 2,64 100,64 / 78,0 78,100",
    ),
}
"""Each way to write a digit, as pen strokes through points of a 100 by 100 box."""

PENS = (7, 1), (14, 1), (22, 1), (10, 9), (18, 12)
"""Widths and blurs, for a digit 90 high."""

HEIGHT, WIDTH, DIRECTIONS = 28, 20, 12


def likeness(ink: Array) -> Array:
    """How much a glyph looks like each digit, from 0 to 1. `ink` is 0 for the ground and 1 for a stroke."""
    features = _features(ink)
    return np.array([(_models(digit) @ features).max() for digit in STROKES])


@cache
def _models(digit: str) -> Array:
    ways = product(STROKES[digit], ((42, 0), (58, 0), (50, 0.2)), PENS)
    return np.array([_features(_drawn(strokes, width, slant, *pen)) for strokes, (width, slant), pen in ways])


def _drawn(strokes: str, width: int, slant: float, pen: int, blur: int) -> Array:
    paper = np.zeros((150, 130), np.uint8)
    shear = [[width / 100, 0], [-slant, 0.9]]
    for stroke in strokes.split("/"):
        points = np.array([point.split(",") for point in stroke.split()], float) @ shear
        cv2.polylines(paper, [(points + 30).astype(np.int32)], False, (255,), pen)
    ink = cv2.GaussianBlur(paper[::2, ::2].astype(np.float32), (0, 0), blur / 2)
    return np.asarray(np.minimum(1.2 * ink / ink.max(), 1))


def _features(ink: Array) -> Array:
    left, top, width, height = cv2.boundingRect((ink > 0.5).view(np.uint8))
    # A narrow 1 stays narrow, while all other digits fill the box.
    scaled = max(2, min(WIDTH, round(1.8 * HEIGHT * width / height)))
    glyph = ink[top : top + height, left : left + width]
    glyph = cv2.resize(glyph, (scaled, HEIGHT), interpolation=cv2.INTER_AREA)
    spare = WIDTH - scaled
    box = cv2.GaussianBlur(np.pad(glyph, ((4, 4), (4 + spare // 2, 4 + spare - spare // 2))), (0, 0), 1.2)
    strength, angle = cv2.cartToPolar(cv2.Sobel(box, cv2.CV_32F, 1, 0), cv2.Sobel(box, cv2.CV_32F, 0, 1))
    turns = angle[..., None] * (DIRECTIONS / 2 / np.pi) - np.arange(DIRECTIONS, dtype=np.float32)
    share = np.maximum(0, 1 - np.abs((turns + DIRECTIONS / 2) % DIRECTIONS - DIRECTIONS / 2))
    spread = cv2.GaussianBlur(strength[..., None] * share, (0, 0), 2.2)
    features = np.sqrt(spread[2::4, 2::4]).ravel()
    features -= features.mean()
    return np.asarray(features / (np.linalg.norm(features) + 1e-9))
