import json
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

PATIENCE_MILLISECONDS = 120_000
FAST = {"method": "aligned", "level": "phrase", "model": "fast", "sentence_clustering": "on"}
CHOOSE_FAST_MODEL = f"""if (location.protocol === "http:") {{
    sessionStorage["hayami.options"] ??= JSON.stringify({json.dumps(FAST)});
}}"""
CHROMIUM_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


# Playwright runs an event loop while it is open, which other tests' asyncio.run would trip over.
@pytest.fixture(scope="package")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    assert chromium, "The page's tests need chromium on PATH."
    expect.set_options(timeout=PATIENCE_MILLISECONDS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=CHROMIUM_FLAGS)


@pytest.fixture
def page(browser, server):
    """The first view, in English, with the fast model. A script error or breach of policy fails the test."""
    faults = []
    with browser.new_context(locale="en-US", viewport={"width": 1500, "height": 900}) as context:
        context.set_default_timeout(PATIENCE_MILLISECONDS)
        context.add_init_script(CHOOSE_FAST_MODEL)
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error.message))
        page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        page.on("dialog", lambda leaving: leaving.accept())
        page.goto(server)
        expect(page.locator("#start")).to_be_visible()
        yield page
    assert faults == []


@pytest.fixture
def api(connect, server):
    return connect(server)
