"""Uses the web page as a person does: by what is on the screen, or what a screen reader is told."""

import json
import re
from dataclasses import replace
from operator import methodcaller
from urllib.parse import quote

from playwright.sync_api import Error, expect

from support.web import Server

DESKTOP = {"viewport": {"width": 1280, "height": 720}}
PHONE = {"viewport": {"width": 390, "height": 720}, "has_touch": True, "is_mobile": True}

SEEN = """nodes => nodes.length > 0 && nodes.every(node => {
    const { left, top, right, bottom } = node.getBoundingClientRect();
    const [x, y] = [(left + right) / 2, (top + bottom) / 2];
    const points = [[x, y], [left + 2, y], [right - 2, y], [x, top + 2], [x, bottom - 2]];
    return points.every(point => node.contains(document.elementFromPoint(...point)));
})"""

PRESS_HINT_UNTIL_SOLVED = """async () => {
    for (let presses = 0; presses < 1000; presses++) {
        if (/Solved|mistake/.test(document.getElementById("coach").textContent)) return;
        document.getElementById("hint").click();
        await new Promise((resolve) => setTimeout(resolve));
    }
}"""

# A busy machine may be slow, and no test is about time.
expect.set_options(timeout=30_000)


def new_page(browser, phone=False, **settings):
    screen = PHONE if phone else DESKTOP
    return browser.new_context(**screen | {"reduced_motion": "reduce"} | settings).new_page()


def wait_until(page, has_happened, complaint):
    """The page does the waiting, since a route's handler runs only inside a call to it."""
    for _ in range(600):
        if has_happened():
            return
        page.wait_for_timeout(50)
    raise AssertionError(complaint)


class Visitor:
    def __init__(self, page, server, puzzle=None):
        self.page, self.errors, self.tabs = page, [], []
        self._blank = server.root + "static/icon.svg" if isinstance(server, Server) else "about:blank"
        self._listeners = {
            "pageerror": lambda error: self.errors.append(error.stack),
            "console": lambda line: "Policy" in line.text and self.errors.append(line.text),
        }
        for event, listener in self._listeners.items():
            page.on(event, listener)
        self.coach, self.verdict, self.notices = map(self.page.locator, ("#coach", "#verdict", "#notices"))
        text = json.dumps(puzzle.record()) if hasattr(puzzle, "record") else puzzle
        self.page.goto(server.address + (f"#puzzle={quote(text)}" if text else ""))
        expect(self.cell("r1c1")).to_be_visible()

    def leave(self):
        """Leave nothing behind in the browser, and send nothing more to the server."""
        for tab in self.tabs:
            tab.leave()
            tab.page.close()
            self.errors += tab.errors
        self.page.evaluate(
            """() => {
                localStorage.clear();
                sessionStorage.clear();
                Storage.prototype.setItem = fetch = () => new Promise(() => {});
            }"""
        )
        # A file of the same origin keeps the process, which is dearer to start than the page is to load.
        try:
            self.page.goto(self._blank)
        except Error:  # The test has stopped its server.
            self.page.wait_for_url("chrome-error://**")
        for event, listener in self._listeners.items():
            self.page.remove_listener(event, listener)

    def cell(self, name):
        return self.page.locator(f"#{name}")

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def _open_menu_for(self, find):
        """On a small screen, a control may be in the menu."""
        if find(self.page.locator("body:not(:has(dialog[open])) #menu-dialog")).count():
            self.button("Menu").click()

    def press(self, *names):
        for name in names:
            self._open_menu_for(
                methodcaller("get_by_role", "button", name=name, exact=True, include_hidden=True)
            )
            self.button(name).click()

    def field(self, label):
        start = re.compile(rf"^\s*{re.escape(label)}")  # The label of a list goes on with its options.
        self._open_menu_for(methodcaller("get_by_label", start))
        return self.page.get_by_label(start).filter(visible=True)

    def keys(self, keys):
        self.page.locator("#cells").focus()
        for key in keys.split():
            self.page.keyboard.press(key)

    def labels(self):
        """What a screen reader says of each cell, by the cell's name."""
        said = self.page.get_by_role("gridcell").evaluate_all("cells => cells.map(cell => cell.ariaLabel)")
        return dict(label.split(", ", 1) for label in said)

    def cells_with(self, words):
        return [name for name, label in self.labels().items() if re.search(words, label)]

    def bulbs(self):
        return self.cells_with("^bulb")

    def centre(self, name):
        box = self.cell(name).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def click(self, names, button="left"):
        for name in names.split():
            self.page.mouse.click(*self.centre(name), button=button)

    def drag(self, names, button="left"):
        mouse, (first, *rest) = self.page.mouse, map(self.centre, names.split())
        mouse.move(*first)
        mouse.down(button=button)
        for point in rest:
            mouse.move(*point)
        mouse.up(button=button)

    def fingers(self, *steps, until=None):
        """Each step gives every finger's point. They stay on the first until `until` has returned."""
        screen = self.page.context.new_cdp_session(self.page)
        for index, points in enumerate(steps):
            type = "touchMove" if index and len(points) == len(steps[index - 1]) else "touchStart"
            points = [{"x": x, "y": y, "id": id} for id, (x, y) in enumerate(points)]
            screen.send("Input.dispatchTouchEvent", {"type": type, "touchPoints": points})
            if until and index == 0:
                until()
        screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        screen.detach()

    def touch(self, names, hold=False):
        """Put a finger on the first cell, and slide it over the rest."""
        until = hold and (lambda: expect(self.page.locator("#ring")).to_be_visible())
        self.fingers(*([self.centre(name)] for name in names.split()), until=until)

    def draw(self, names):
        """Tap or drag: with a finger on a phone, else with the mouse."""
        (self.touch if self.page.viewport_size == PHONE["viewport"] else self.drag)(names)

    def solve_by_hints(self):
        self.page.evaluate(PRESS_HINT_UNTIL_SOLVED)
        expect(self.coach).to_contain_text("Solved")

    def sees(self, locator):
        """Whether there are such elements, and each is on the screen with nothing over it."""
        for _ in range(20):  # A card may be between two drawings.
            if locator.evaluate_all(SEEN):
                return True
            self.page.wait_for_timeout(100)
        return False

    def new_tab(self, server):
        """A second tab, in front. From here on only the tab in front has the focus, as for a person."""
        other = Visitor(self.page.context.new_page(), server)
        self.tabs.append(other)
        for tab in (self, other):
            session = tab.page.context.new_cdp_session(tab.page)
            for enabled in (True, False):
                session.send("Emulation.setFocusEmulationEnabled", {"enabled": enabled})
        other.page.bring_to_front()
        return other

    def paste(self, text):
        self.page.evaluate(
            """text => {
                const clipboardData = new DataTransfer();
                clipboardData.setData("text/plain", text);
                document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
            }""",
            text,
        )

    def drop(self, content: bytes):
        self.page.evaluate(
            """bytes => {
                const dataTransfer = new DataTransfer();
                dataTransfer.items.add(new File([new Uint8Array(bytes)], "dropped"));
                document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
            }""",
            list(content),
        )

    def download(self, button):
        with self.page.expect_download() as download:
            self.press(button)
        return download.value.path().read_bytes()

    def titled(self, drawing):
        """The drawing as the page hands it out."""
        return replace(drawing, title=self.page.locator("#title").text_content().strip())

    def await_verdict(self, words):
        expect(self.verdict).to_have_attribute("data-complete", "true")
        expect(self.verdict).to_contain_text(words)

    def await_save(self, action):
        action()
        unsent = "() => Object.keys(localStorage).some(key => key.startsWith('unsent'))"
        wait_until(self.page, lambda: not self.page.evaluate(unsent), "the save was never stored")
