"""Real Chromium, kept off the network."""

import shutil
import time
from contextlib import contextmanager

OFFLINE = ["background-networking", "component-update", "sync", "quic"]


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright  # Not needed to collect the default tests.

    program = shutil.which("chromium") or shutil.which("chromium-browser")
    assert program, "these tests need Chromium on the PATH"
    with sync_playwright() as playwright:
        flags = [*(f"--disable-{feature}" for feature in OFFLINE), "--no-first-run"]
        yield playwright.chromium.launch(executable_path=program, args=flags)


def until(condition, seconds=30):
    """Playwright's own waiting needs `eval`, which the pages' policy forbids."""
    deadline = time.monotonic() + seconds
    while not (outcome := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.05)
    return outcome


@contextmanager
def tab(browser, size=(1440, 900)):
    """A page that must raise no error, and ask nothing of any other host."""
    context = browser.new_context(
        viewport={"width": size[0], "height": size[1]}, permissions=["clipboard-read", "clipboard-write"]
    )
    page, faults = context.new_page(), []
    page.on("pageerror", lambda error: faults.append(error.stack))
    page.on(
        "request",
        lambda request: "//127.0.0.1:" in request.url or request.url.startswith("data:") or faults.append(request.url),
    )
    try:
        yield page
    finally:
        context.close()
    assert not faults
