"""Penpa+ links."""

from lampline.formats.table import one_line as take
from lampline.lightup.formats.penpa.reading import read
from lampline.lightup.formats.penpa.writing import write, write_answer

__all__ = ["read", "take", "write", "write_answer"]
