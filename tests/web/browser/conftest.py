import pytest

from support.site import BUILT, FileServer
from support.web import CHROMIUM, HEADLESS_SHELL, browsers


def pytest_generate_tests(metafunc):
    if metafunc.definition.get_closest_marker("everywhere"):
        metafunc.parametrize("host", ["server", pytest.param("site", marks=pytest.mark.site)], indirect=True)


@pytest.fixture(scope="session")
def browser_of():
    pytest.importorskip("playwright", reason="Playwright is not installed")
    if not CHROMIUM:
        pytest.skip("Chromium is not on PATH")
    with browsers() as browser_of:
        yield browser_of


@pytest.fixture
def browser(browser_of, request):
    return browser_of(CHROMIUM if request.node.get_closest_marker("tabs") else HEADLESS_SHELL)


@pytest.fixture(scope="session")
def open_pages():
    """Kept from test to test, since a new browser profile costs more than most tests do."""
    return {}


@pytest.fixture(params=[False, True], ids=["desktop", "phone"])
def phone(request):
    return request.param


@pytest.fixture
def site():
    if not BUILT:
        pytest.skip("LAMPLINE_SITE does not name a built site")
    with FileServer(BUILT) as site:
        yield site


@pytest.fixture
def host(request):
    """Where a visitor goes: the server, and for a test that is marked `everywhere` the site too."""
    return request.getfixturevalue(getattr(request, "param", "server"))


@pytest.fixture
def visit(browser, open_pages, host):
    """Each visitor has a browser profile to itself. A script error or a breach of policy fails the test."""
    from support.visitor import Visitor, new_page

    visitors = []

    def visit(puzzle=None, at=host, phone=False):
        key = browser, phone, len(visitors), isinstance(at, FileServer)
        if key not in open_pages:
            open_pages[key] = new_page(browser, phone, service_workers="block")
        visitors.append(Visitor(open_pages[key], at, puzzle))
        return visitors[-1]

    yield visit
    for visitor in visitors:
        visitor.leave()
    # The site keeps its saves in the profile.
    for key in [key for key in open_pages if key[-1]]:
        open_pages.pop(key).context.close()
    assert [error for visitor in visitors for error in visitor.errors] == []
