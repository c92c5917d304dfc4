from urllib.parse import quote

import pytest

from lampline import InputWarning, lightup
from support.reading import formats_of, readings, rows

LINK = "https://puzz.link/p?akari/5/3/l2.lc"
BOARD = rows("...../.2#../....2")


@pytest.mark.parametrize(
    "text",
    [
        f"<{LINK}>",
        f"Try this ({LINK}).",
        f"Try {LINK}.",
        f"[today's]({LINK})",
        f"[{LINK}]({LINK})",
        f"||{LINK}||",
        f"**{LINK}**",
        f"<{LINK}|Akari>",
        f'"{LINK}",easy',
        f"Akari #12\n{LINK}",
        f"{LINK}?utm_source=chat&amp;utm_medium=x",
        f"{LINK}#top",
        f"{LINK}=",
        LINK.removeprefix("https://"),
        LINK.replace("?", "?fbclid=a-b&"),
        LINK.replace(".lc", "%2Elc"),
        quote(LINK, safe=""),
        f"https://www.example.com/url?q={quote(LINK, safe='')}&sa=D",
        "http://indi.s58.xrea.com/lightup/sa/q.html?/5/3/l2.lc",
        "http://www.kanpen.net/bijutsukan.html?pzpr=/5/3/l2.lc",
        "Game ID: 5x3:f2Bf2.",
        "`5x3:f2Bf2`",
        "https://www.chiark.greenend.org.uk/~sgtatham/puzzles/js/lightup.html#5x3%3Af2Bf2",
    ],
)
def test_mangled_links(text):
    [entry] = formats_of(lightup).read(text)
    assert (entry.puzzle.grid, entry.warnings) == (BOARD, ())


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (LINK[:-3] + "\u2026", "cut short"),
        (f"{LINK} {LINK.replace('2', '3')}", "several links"),
        (LINK + "/gg", "goes on after"),
        (LINK.replace("?", "?variant=x&"), "variant rules"),
        (LINK.replace("akari", "simpleloop"), "puzzle type 'simpleloop'"),
        ("https://example.com/abc", "short link"),
        ("akari/99999/99999/g", "limit"),
        (f"akari/{'9' * 5000}/1/g", "limit"),
        ("https://www.chiark.greenend.org.uk/~sgtatham/puzzles/js/net.html#2x2:d", "game 'net'"),
    ],
    ids=lambda value: value[-20:],
)
def test_refusals_name_the_cause(text, cause):
    [error] = readings(lightup, text)
    assert cause in error


@pytest.mark.parametrize(
    ("text", "cause"), [("akari/3/2/k", "1 cell early"), ("akari/3/2/.l", "passes the end")]
)
def test_a_doubtful_link_is_read_with_a_warning(text, cause):
    with pytest.warns(InputWarning, match=cause):
        lightup.parse(text)


def test_words_amid_links_are_a_bad_record():
    assert readings(lightup, f"{LINK}\nthe rest\n{LINK}") == [
        BOARD,
        "'the rest' is not a puzzle in any known format",
        BOARD,
    ]
