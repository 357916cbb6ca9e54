import pytest
from playwright.sync_api import expect, sync_playwright

from sketchglass_host.sim.console.terminal import Terminal
from support.page import PATIENCE_S, QUIET_BROWSER, chromium_path


# Not for the whole session: while Playwright is open, its event loop blocks `asyncio.run`.
@pytest.fixture(scope="module")
def browser():
    path = chromium_path()
    expect.set_options(timeout=PATIENCE_S * 1000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET_BROWSER)


@pytest.fixture
def silent_port(tmp_path):
    """A serial port with no unit behind it."""
    terminal = Terminal(tmp_path / "port")
    terminal.appear()
    yield terminal
    terminal.vanish()


@pytest.fixture(autouse=True)
def no_failed_task(caplog):
    """A request or background task that fails is logged, and that fails the test."""
    yield
    assert [r.getMessage() for r in caplog.get_records("call") if r.levelname == "ERROR"] == []


@pytest.fixture
def visit(browser):
    """Opens a tab. It fails the test if a script fails or anything comes from another address."""
    contexts, problems = [], []

    def open_tab(url, size=(1366, 768), script=None, ready=".device[data-status]", **options):
        site = url[: url.rindex("/") + 1]
        viewport = dict(zip(("width", "height"), size, strict=True))
        contexts.append(browser.new_context(viewport=viewport, **options))
        page = contexts[-1].new_page()
        page.set_default_timeout(PATIENCE_S * 1000)
        page.on("pageerror", lambda error: problems.append(error))
        page.on("response", lambda r: r.ok or problems.append(r.url))
        page.on("request", lambda r: r.url.startswith((site, "data:")) or problems.append(r.url))
        page.on("console", lambda m: "Security Policy" in m.text and problems.append(m.text))
        if script:
            page.add_init_script(script)
        page.frames_heard, page.problems = [], problems
        page.on("websocket", lambda s: s.on("framereceived", lambda f: page.frames_heard.append(f)))
        page.goto(url)
        page.wait_for_selector(ready)
        return page

    yield open_tab
    for context in contexts:
        context.close()
    assert problems == []
