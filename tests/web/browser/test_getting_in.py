"""The secret in the browser: it lets the user in for good, and goes nowhere else."""

import json
from types import SimpleNamespace

import pytest

from support.site import FileServer
from support.web import Server

expect = pytest.importorskip("playwright.sync_api").expect

LINK = "#puzzle=.1./.../..."


@pytest.fixture
def page(browser):
    from support.visitor import new_page

    page = new_page(browser)
    with page.context:
        yield page


def lock(page):
    return page.get_by_role("dialog", name="This browser is not let in yet")


def expect_linked_puzzle(page):
    expect(page.locator("#r1c2")).to_have_accessible_name("r1c2, block with 1")
    expect(lock(page)).to_be_hidden()


@pytest.mark.parametrize("in_another_tab", [False, True])
def test_a_stranger_is_told_how_to_get_in_and_the_link_then_opens(page, tmp_path, in_another_tab):
    with Server(tmp_path) as server:
        page.goto(server.root + LINK)
        expect(lock(page)).to_contain_text("Open the whole address that lampline web printed")
        page.keyboard.press("Escape")
        expect(lock(page)).to_be_visible()
        (page.context.new_page() if in_another_tab else page).goto(server.address)
        expect_linked_puzzle(page)


def test_one_visit_outlasts_a_restart_and_a_wrong_address(page, tmp_path):
    with Server(tmp_path) as first:
        page.goto(first.address + LINK)
        expect_linked_puzzle(page)
        page.goto("about:blank")
    with Server(tmp_path, port=first.port) as second:
        for start in (second.address[:-1], second.root):
            tab = page.context.new_page()
            tab.goto(start + LINK)
            expect_linked_puzzle(tab)


def test_the_browser_that_the_command_opens_is_let_in_by_no_address_with_the_secret(page, tmp_path):
    addresses = []
    page.on("framenavigated", lambda frame: addresses.append(frame.url))
    with Server(tmp_path, ".1./.../...", opens_browser=True) as server:
        page.goto(server.browser_arguments())
        expect_linked_puzzle(page)
        page.reload()
        expect_linked_puzzle(page)
        assert server.secret not in repr(addresses)


def test_moves_wait_while_the_secret_changes(page, tmp_path):
    saves = tmp_path / "saves"
    with Server(saves) as first:
        page.goto(first.address + LINK)
        expect_linked_puzzle(page)
    page.locator("#cells").press("Space")
    with Server(saves, port=first.port, config=tmp_path) as second:
        expect(lock(page)).to_be_visible()
        with page.expect_response(lambda response: response.request.method == "PUT" and response.ok):
            page.goto(second.address)
        assert [json.loads(save.read_text())["at"] for save in saves.glob("*.json")] == [1]


def test_the_secret_is_in_no_link_history_referer_or_request_to_another_port(page, tmp_path):
    from support.visitor import Visitor

    (tmp_path / "index.html").write_text("Another program")
    requests = []
    page.on("request", lambda request: requests.append(request.headers))
    with Server(tmp_path / "saves") as server, FileServer(tmp_path) as neighbour:
        visitor = Visitor(page, SimpleNamespace(address=server.address), ".1./.../...")
        visitor.press("Share")
        expect(page.locator("#share-link")).not_to_have_value("")
        seen = [page.locator("#share-link").input_value(), page.content(), page.context.cookies()]
        seen += [headers.get("referer") for headers in requests]
        with page.expect_request(neighbour.address) as leaving:
            page.evaluate("address => location.assign(address)", neighbour.address)
        page.wait_for_url(neighbour.address)
        seen += [leaving.value.all_headers(), page.evaluate("JSON.stringify(localStorage)")]
        seen.append(page.context.new_cdp_session(page).send("Page.getNavigationHistory"))
        for entry in seen[-1]["entries"]:
            del entry["userTypedURL"]  # What was typed is the browser's own, out of any page's reach.
        assert server.secret not in repr(seen)
