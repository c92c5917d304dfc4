import pytest

from support.web import CHROMIUM, chromium


@pytest.fixture(scope="session")
def browser():
    pytest.importorskip("playwright", reason="Playwright is not installed")
    if not CHROMIUM:
        pytest.skip("Chromium is not on PATH")
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def open_pages():
    """Kept from test to test, since a new browser profile costs more than most tests do."""
    return {}


@pytest.fixture(params=[False, True], ids=["desktop", "phone"])
def phone(request):
    return request.param


@pytest.fixture
def visit(browser, open_pages, server):
    """Each visitor has a browser profile to itself. A script error or a breach of policy fails the test."""
    from support.visitor import Visitor, new_page

    visitors = []

    def visit(puzzle=None, at=server, phone=False):
        key = phone, len(visitors)
        if key not in open_pages:
            open_pages[key] = new_page(browser, phone)
        visitors.append(Visitor(open_pages[key], at, puzzle))
        return visitors[-1]

    yield visit
    for visitor in visitors:
        visitor.leave()
    assert [error for visitor in visitors for error in visitor.errors] == []
