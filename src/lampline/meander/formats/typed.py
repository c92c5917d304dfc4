"""Which format a typed meander is in, where no header names one."""

import re

from lampline.core.formats import Options
from lampline.core.reading import janko

_BOX_DRAWING = re.compile("[\u2500-\u257f]")


def guess(text: list[str], options: Options) -> str:
    whole = "\n".join(text).strip()
    if _BOX_DRAWING.search(whole) or ("\u00b7" in whole and not re.search(r"\d", whole)):
        return "box"
    if janko.has_header(text) and re.search(r"-(?!\d)", whole):
        return "janko"
    lists = whole.count("[") + whole.count("(")
    if whole.startswith(("[", "(")):
        return "flat" if lists == 1 and not re.search("""["']""", whole) else "matrix"
    return "flat" if len(text) == 1 and "/" not in whole else "matrix"
