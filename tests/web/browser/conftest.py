import pytest

from support.web import CHROMIUM, chromium


@pytest.fixture(scope="session")
def browser():
    pytest.importorskip("playwright", reason="Playwright is not installed")
    if not CHROMIUM:
        pytest.skip("Chromium is not on PATH")
    with chromium() as browser:
        yield browser


@pytest.fixture
def visit(browser, server):
    """Opens the page in a browser profile of its own. A script error or a breach of policy fails the test."""
    from support.visitor import Visitor

    visitors = []

    def visit(puzzle=None, at=server, **screen):
        visitors.append(Visitor(browser, at, puzzle, **screen))
        return visitors[-1]

    yield visit
    for visitor in visitors:
        visitor.page.context.close()
    assert [error for visitor in visitors for error in visitor.errors] == []
