"""Which format a typed meander is in, where no header names one."""

import re

from lampline.formats import grids, janko
from lampline.formats.table import Options
from lampline.model.errors import BadInputError

_BOX_DRAWING = re.compile("[\u2500-\u257f]")
_LIGHT_UP = re.compile(r"pzprv3|SAVEFILE:|\d++x\d\w*+:")


def guess(text: list[str], options: Options) -> str:
    whole = "\n".join(text).strip()
    if _BOX_DRAWING.search(whole) or ("\u00b7" in whole and not re.search(r"\d", whole)):
        return "box"
    if janko.has_header(text) and re.search(r"-(?!\d)", whole):
        return "janko"
    if _LIGHT_UP.match(whole):
        raise BadInputError("pzprv3 files and Tatham's IDs and save files are read only as Light Up")
    return "flat" if _is_one_list(text) else "matrix"


def _is_one_list(text: list[str]) -> bool:
    whole = "\n".join(text).strip()
    if whole.startswith(("[", "(")):
        if whole.count("[") + whole.count("(") > 1 or re.search("""["']""", whole):
            return False
    elif len(text) > 1:
        return False
    return not re.search("[/;,|\t]", whole) or len(grids.fields(text)) == 1
