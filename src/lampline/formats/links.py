"""Finds a link in a line, and undoes what chat programs, mail and browsers do to one."""

import re
from collections.abc import Collection
from urllib.parse import unquote

from lampline.formats.grids import declared_size
from lampline.formats.lines import ELLIPSIS, quoted
from lampline.model.errors import BadInputError
from lampline.model.grid import plural

_LABEL = re.compile(r"\[[^\[\]]*+\]\(|\|[^|<>]*+>")
"""The text that Markdown and Slack show in place of a link."""

_ADDRESS = re.compile(r"(?:https?(?::|%3A)|www\.).*", re.IGNORECASE)
_WORD = re.compile(r"""[^\s<>"'`|()\[\],]++""")
_REDIRECT = re.compile(r"[?&](?:q|u|url|target|href|z)=(https?(?::|%3A|%253A)[^&]*)", re.IGNORECASE)
_TRACKING = re.compile(r"(?:^|[?&])(?:utm_\w++|fbclid|gclid|igshid|si|ref)=[^&#]*+")
_PZPR = re.compile(
    r"(?:\w++=[^&/]*+&)*+(?P<type>[\w+-]+?)(?:_edit|_play)?(?:$|/(?P<variant>v:[^/]*+/)?(?:(?!\d)[^/]*+/)?(?P<rest>.*))"
)


def find(line: str, sign: str) -> str:
    """The one link of a line, still percent-encoded. A word that has the pattern `sign` counts as a link."""
    words = _WORD.findall(_LABEL.sub(" ", line.replace("&amp;", "&").replace("\\_", "_")))
    found = [address[0] for word in words if (address := _ADDRESS.search(word))]
    found = found or [word.lstrip("*_~") for word in words if re.search(sign, word)]
    links = {link.rstrip("*~!;:?_") for link in found}
    if len(links) != 1:
        raise BadInputError("the line holds several links: give one a line" if links else "no link is here")
    link = unwrapped(links.pop())
    if ELLIPSIS in link:
        raise BadInputError(f"the link was cut short at {ELLIPSIS!r}: copy its address, not its text")
    return link


def unwrapped(link: str) -> str:
    """The address that a search engine's or a mail filter's link leads to."""
    for _ in range(3):
        if redirect := _REDIRECT.search(link):
            link = unquote(redirect[1])
    return link


def decoded(link: str) -> str:
    """Without percent codes, even where they were encoded twice, and without tracking parameters."""
    page, mark, query = unquote(unquote(link)).partition("?")
    return page + mark + _TRACKING.sub("", query).lstrip("&")


def pzpr_parts(line: str, types: Collection[str], title: str) -> tuple[int, int, str]:
    """Width, height and body of `[host?][key=value&]TYPE/[flags/]WIDTH/HEIGHT/BODY`."""
    link = decoded(find(line, "/|%2[fF]"))
    if applet := re.search(r"/(\w++)/s[ac]/\w++\.html\?(.*)", link):
        link = f"{applet[1]}/{applet[2]}"
    query = link if re.match(r"\w{2,}+[/=]", link) else link.partition("?")[2]
    parts = _PZPR.fullmatch(query)
    if not parts or not (parts["rest"] or parts["type"] in types):
        advice = "if it is a short link, open it and copy the full address"
        raise BadInputError(f"{quoted(link, 50)} holds no {title} board; {advice}")
    if parts["type"] not in types:
        raise BadInputError(f"the link is for the puzzle type {quoted(parts['type'])}, not {title}")
    if parts["variant"] or re.search(r"(?:^|&)variant=", query):
        raise BadInputError("the link is marked as using variant rules, which it does not state")
    return sized_body(parts["rest"] or "")


def sized_body(path: str) -> tuple[int, int, str]:
    """The two numbers and the body of `5/3/l2.lc`."""
    if not (parts := re.fullmatch(r"([0-9]++)/([0-9]++)(?:/(.*))?", re.split("[&#]", path, maxsplit=1)[0])):
        raise BadInputError("the link has no size, such as the 5/3 of akari/5/3/l2.lc")
    width, height = declared_size(parts[1], parts[2])
    body, _, after = (parts[3] or "").rstrip("=").partition("/")
    if after.strip("/") not in ("", "."):
        raise BadInputError(f"the link goes on after its board, with {quoted(after)}")
    return width, height, body


def check_codes(body: str, codes: str) -> None:
    """`codes` are the characters that may spell cells, with ranges such as `a-z`."""
    if stranger := re.search(f"[^{codes}]", body):
        raise BadInputError(f"character {stranger.end()} of the board is {stranger[0]!r}, which is no cell")


def cut_short(missing: int, taken_as: str) -> tuple[str, ...]:
    """Some real links stop early, and look just like one that lost its end."""
    if missing <= 0:
        return ()
    return (f"the link ends {plural(missing, 'cell')} early and may be cut off; the rest is {taken_as}",)
