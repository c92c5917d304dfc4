"""Seeds that mean the same on every platform."""

import hashlib
import os

from lampline.model.options import checked


def chosen(seed: int | None) -> int:
    """The user's seed, or a fresh one."""
    return int.from_bytes(os.urandom(8)) if seed is None else checked("seed", seed, int)


def derived(seed: int, *labels: int | str) -> int:
    """64 bits for one part of the work, unrelated to those of any other labels."""
    return int.from_bytes(hashlib.blake2b(repr((seed, *labels)).encode(), digest_size=8).digest())
