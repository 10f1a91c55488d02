"""Takes the README's picture of the review page. Needs chromium on PATH, and Japanese fonts."""

import shutil
import socket
import tempfile
import threading
from pathlib import Path

import uvicorn
from playwright.sync_api import sync_playwright

from hayami.gateway.app import create_app
from hayami.settings import Settings

PICTURE = Path(__file__).parents[1] / "docs" / "images" / "review.png"
COLUMNS = ["発生日時", "震源", "深さ", "マグニチュード", "最大震度"]


def photograph(url: str) -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=["--disable-gpu"])
        page = browser.new_page(locale="en-US", viewport={"width": 1460, "height": 679})
        page.goto(url)
        page.get_by_label("Which columns do you want?").fill("、".join(COLUMNS))
        page.get_by_role("button", name="Earthquakes").click()
        page.get_by_role("gridcell", name="30キロ").first.click(timeout=120_000)
        page.screenshot(path=PICTURE)


def main() -> None:
    # The socket listens from the start, so the browser simply waits for the server.
    with tempfile.TemporaryDirectory() as folder, socket.create_server(("127.0.0.1", 0)) as listener:
        app = create_app(Settings(data_dir=Path(folder)))
        server = uvicorn.Server(uvicorn.Config(app, log_level="warning"))
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            photograph(f"http://127.0.0.1:{listener.getsockname()[1]}/")
        finally:
            server.should_exit = True
            thread.join()
    print(PICTURE)


if __name__ == "__main__":
    main()
