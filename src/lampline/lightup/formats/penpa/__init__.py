"""Penpa+ links."""

from lampline.formats.codec import Codec, one_line
from lampline.lightup.formats.penpa.reading import read
from lampline.lightup.formats.penpa.writing import write, write_answer

PENPA = Codec(read, write, write_answer, one_line)
