import struct
from io import BytesIO

import pytest
from PIL import ExifTags, Image

from lampline import BadInputError, LimitError
from lampline.render.raster import flattened
from lampline.runtime.budget import Budget


def saved(mode, levels, format, **options):
    image = Image.new(mode, (len(levels), 1))
    image.putdata(levels)
    image.save(file := BytesIO(), format, **options)
    return file.getvalue()


@pytest.mark.parametrize(
    ("data", "levels"),
    [
        (saved("F", [0, 0.5, 1], "TIFF"), [0, 127, 255]),
        (saved("F", [0, 127, 255], "TIFF"), [0, 127, 255]),
        (saved("I;16", [1000, 9000, 65535], "PNG"), [3, 35, 255]),
        (saved("I;16", [1000, 1001, 9000], "PNG", transparency=1000), [255, 3, 35]),
        (saved("LA", [(0, 0), (0, 128), (0, 255)], "PNG"), [255, 127, 0]),
        (saved("RGB", [(9, 9, 9), (0, 0, 0)], "PNG", transparency=(0, 0, 0)), [9, 255]),
    ],
    ids=["fractions", "floats", "16 bits", "16 bits, clear", "alpha", "a clear colour"],
)
def test_levels_are_as_a_viewer_shows_them(data, levels):
    assert list(flattened(data, 255, Budget()).tobytes()) == levels


def test_a_picture_is_turned_upright_though_another_tag_is_bad():
    exif = Image.Exif()
    exif.update({ExifTags.Base.Orientation: 6, ExifTags.Base.XResolution: 72})
    fraction_as_height = exif.tobytes().replace(struct.pack(">HH", 282, 5), struct.pack(">HH", 257, 5))
    assert fraction_as_height != exif.tobytes()
    assert flattened(saved("L", [0] * 4, "JPEG", exif=fraction_as_height), 255, Budget()).size == (1, 4)


def test_a_tag_of_the_wrong_type_is_bad_input():
    text_as_offset = saved("L", [0], "TIFF").replace(struct.pack("<HH", 273, 4), struct.pack("<HH", 273, 2))
    with pytest.raises(BadInputError, match="damaged"):
        flattened(text_as_offset, 255, Budget())


def test_an_image_that_cannot_fit_is_refused_unread():
    header_alone = b"P6 8000 6000 255 "
    with pytest.raises(LimitError, match="memory limit"):
        flattened(header_alone, 255, Budget(memory_limit=200 << 20))
