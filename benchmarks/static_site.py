"""The static site: its first puzzle; and beside the local server, a verdict and with --data their answers.

LAMPLINE_SITE names the folder that tools/build_site.py wrote.
"""

import json
import statistics
import sys
import tempfile
from pathlib import Path
from random import Random
from time import perf_counter

from measure import lampline, show
from web import SIZE, STOPWATCH, edits_of, in_page, spread

from lampline import lightup, meander

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from support.site import BUILT, FileServer, answers
from support.web import CHROMIUM, Server, chromium

PUBLISHED = {"lightup-published.jsonl": "lightup", "meander-simple-loops.jsonl": "meander"}

# The milliseconds from withdrawing a long count until the next question is answered.
WITHDRAWAL = """async ([hard, easy]) => {
    const { ask } = await import(document.querySelector("script").src);
    const question = new AbortController();
    await ask("solve", { puzzle: easy });
    ask("count", { puzzle: hard }, question.signal).catch(() => {});
    await new Promise((resolve) => setTimeout(resolve, 1000));
    const start = performance.now();
    question.abort();
    await ask("solve", { puzzle: easy });
    return performance.now() - start;
}"""


SLOW_LINE = {"offline": False, "latency": 60, "downloadThroughput": 9e6 / 8, "uploadThroughput": 9e6 / 8}
"""9 Mbit/s, and 60 ms a request."""

# Notes the milliseconds from the start of the visit to the frame that has the board.
FIRST_BOARD = """const look = () => {
    if (document.getElementById("r1c1")) window.boardAt = performance.now();
    else requestAnimationFrame(look);
};
look();"""


def first_puzzle(browser, site):
    """With an empty cache, from a host that compresses nothing."""
    from support.visitor import new_page

    page = new_page(browser, phone=True, service_workers="block")
    with page.context:
        network = page.context.new_cdp_session(page)
        network.send("Network.enable")
        network.send("Network.emulateNetworkConditions", SLOW_LINE)
        page.add_init_script(FIRST_BOARD)
        page.goto(site.address)
        while not (milliseconds := page.evaluate("window.boardAt")):
            page.wait_for_timeout(100)
        return milliseconds


def setter(browser, host, puzzle):
    from support.visitor import Visitor, new_page

    start = perf_counter()
    visitor = Visitor(new_page(browser), host, puzzle)
    board = perf_counter() - start
    visitor.press("Edit")
    visitor.await_verdict("One solution")
    if isinstance(host, FileServer):
        show(
            "first visit, over loopback", f"board in {board:.1f} s, verdict in {perf_counter() - start:.1f} s"
        )
        visitor.page.evaluate("navigator.serviceWorker.ready.then(() => null)")
    visitor.page.evaluate(STOPWATCH)
    return visitor


def time_verdicts(browser, hosts, kind, blank):
    """Each edit is made on both in turn, so that they meet the same load."""
    puzzle = next(kind.generate(size=SIZE, grade="medium", seed=1)).puzzle
    visitors = [setter(browser, host, puzzle) for host in hosts]
    times = [
        [in_page(visitor, edit)[1] for visitor in visitors] for edit in edits_of(puzzle, blank, Random(1))
    ]
    site, server = zip(*times, strict=True)
    name = f"{puzzle.kind} {SIZE}x{SIZE}, edit to whole verdict"
    show(f"{name}, site", spread(site))
    show(f"{name}, server", spread(server))
    medians, totals = (measure(site) / measure(server) for measure in (statistics.median, sum))
    show(f"{name}, ratio", f"{medians:.2f} of the medians, {totals:.2f} of the totals")
    for visitor in visitors:
        visitor.page.context.close()


def compare_answers(page, file, kind):
    for question, fields in (("solve", ("status", "solution")), ("grade", ("grade", "score"))):
        records = lampline(kind, question, "--json", file).records
        puzzles = [
            {name: record[name] for name in ("kind", "grid", "doubles") if name in record}
            for record in records
        ]
        replies = answers(page, [(question, {"puzzle": puzzle}) for puzzle in puzzles])
        pairs = zip(records, replies, strict=True)
        differing = [ours.get("id") for ours, its in pairs if any(ours[f] != its.get(f) for f in fields)]
        show(
            f"{file.name}, {question}",
            f"{len(differing)} of {len(records)} differ {json.dumps(differing[:5])}",
        )


def run(options):
    if not (CHROMIUM and BUILT):
        show("the site", "skipped: it needs Chromium on PATH, and LAMPLINE_SITE")
        return
    with (
        tempfile.TemporaryDirectory() as saves,
        Server(saves) as server,
        FileServer(BUILT) as site,
        chromium() as browser,
    ):
        show("first puzzle, at 9 Mbit/s and 60 ms", spread([first_puzzle(browser, site) for _ in range(5)]))
        time_verdicts(browser, (site, server), lightup, ".")
        time_verdicts(browser, (site, server), meander, 0)
        page = browser.new_page()
        page.goto(site.address)
        boards = [meander.Puzzle.blank(side, side).record() for side in (16, 4)]
        show(
            "withdrawing a count, to the next answer",
            spread([page.evaluate(WITHDRAWAL, boards) for _ in range(5)]),
        )
        if options.data:
            for name, kind in PUBLISHED.items():
                compare_answers(page, options.data / name, kind)
