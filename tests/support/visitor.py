"""Uses the web page as a person does: by what is on the screen, or what a screen reader is told."""

import json
import re
from urllib.parse import quote

from playwright.sync_api import expect

DESKTOP = {"viewport": {"width": 1024, "height": 720}}
PHONE = {"viewport": {"width": 390, "height": 780}, "has_touch": True, "is_mobile": True}

# A busy machine may be slow, and no test is about time.
expect.set_options(timeout=30_000)


def new_page(browser, phone=False, **settings):
    screen = PHONE if phone else DESKTOP
    return browser.new_context(**screen | {"reduced_motion": "reduce"} | settings).new_page()


class Visitor:
    def __init__(self, page, server, puzzle=None):
        self.page, self.errors = page, []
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
        self.page.evaluate(
            """() => {
                localStorage.clear();
                sessionStorage.clear();
                Storage.prototype.setItem = fetch = () => new Promise(() => {});
            }"""
        )
        self.page.goto("about:blank")
        for event, listener in self._listeners.items():
            self.page.remove_listener(event, listener)

    def cell(self, name):
        return self.page.locator(f"#{name}")

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def press(self, *names):
        for name in names:
            self.button(name).click()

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

    def touch(self, names, until=None):
        """Put a finger on the first cell, slide it over the rest, and lift it once `until` has returned."""
        screen = self.page.context.new_cdp_session(self.page)
        for index, (x, y) in enumerate(map(self.centre, names.split())):
            event = {"type": "touchMove" if index else "touchStart", "touchPoints": [{"x": x, "y": y}]}
            screen.send("Input.dispatchTouchEvent", event)
        if until:
            until()
        screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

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

    def await_verdict(self, words):
        expect(self.verdict).to_have_attribute("data-complete", "true")
        expect(self.verdict).to_contain_text(words)

    def await_save(self, action):
        with self.page.expect_response(lambda response: response.request.method == "PUT"):
            action()
        unsent = "() => Object.keys(localStorage).some(key => key.startsWith('unsent'))"
        for _ in range(600):
            if not self.page.evaluate(unsent):
                return
            self.page.wait_for_timeout(50)
        raise AssertionError("the save never reached the server")
