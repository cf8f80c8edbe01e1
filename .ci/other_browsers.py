#!/usr/bin/env python3
"""Plays exported games in Firefox and WebKit: other_browsers.py PIXHOP SITE, where projects.py has filled SITE.

No driver is needed. The browser has a real window that gets real keys, and a script that is added to each page sends
back what the game prints.
"""

import base64
import functools
import http.server
import io
import json
import os
import shutil
import sys
import tempfile
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any

from chromium import Files
from desktop import display, running, wait_until, xdotool
from PIL import Image
from replays import Ending, endings

PIXHOP, SITE = sys.argv[1], Path(sys.argv[2]).resolve()
# It may send but not read, which even a sandboxed frame or a file may do.
REPORTER = """<script>
    let row = null;
    console.log = (text) => (row = JSON.parse(text));
    setInterval(() => {
        const canvas = document.querySelector("canvas[data-ended]");
        const error = document.querySelector("#error:not([hidden])")?.innerText;
        const body = JSON.stringify({page: location.href, row, error, frame: canvas?.toDataURL()});
        fetch("HOST/", {method: "POST", mode: "no-cors", body});
    }, 200);
</script>"""
# It opens an example, and checks that once it runs. The verdict then stands for a row.
STUDIO_USER = """<script type="module">
    const find = (selector, page = document) => page?.querySelector(selector);
    const until = async (isDone) => { while (!isDone()) await new Promise((wake) => setTimeout(wake, 100)) };
    await until(() => !find("#unstarted"));
    find("[data-example=garden]").click();
    await until(() => find("#loading[hidden]", find("iframe")?.contentDocument));
    find("#check").click();
    await until(() => find("#picture").naturalWidth);
    const error = find("#error:not([hidden])", find("iframe").contentDocument)?.innerText;
    console.log(JSON.stringify({verdict: error ?? find("#verdict").textContent}));
</script>"""
FIREFOX_SETTINGS = {
    # Whatever it would send elsewhere comes to this check's own server, which refuses it.
    "network.proxy.type": 1,
    "network.proxy.http": "127.0.0.1",
    "network.proxy.ssl": "127.0.0.1",
    "network.proxy.failover_direct": False,
    "network.proxy.allow_bypass": False,
    "network.dns.disabled": True,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "app.update.enabled": False,
    "toolkit.telemetry.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    # These would lie over the game.
    "browser.aboutwelcome.enabled": False,
    "browser.preonboarding.enabled": False,
    "termsofuse.bypassNotification": True,
    "browser.shell.checkDefaultBrowser": False,
    "browser.startup.homepage_override.mstone": "ignore",
}
reports: list[dict[str, Any]] = []


class Host(Files):
    def do_POST(self) -> None:
        if self.path == "/":
            reports.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
        self.send_response(204)
        self.end_headers()


def with_reporter(page: Path, host: str) -> str:
    """Writes a copy of the page that reports, and gives its path from SITE."""
    copy = page.with_name("reporting.html")
    copy.write_text(page.read_text().replace("<body>", "<body>" + REPORTER.replace("HOST", host)))
    return str(copy.relative_to(SITE))


def latest(page: str) -> dict[str, Any]:
    """The page's last report, once its game has printed a row."""
    for report in reversed(reports):
        assert not report.get("error"), report["error"]
        if report["page"] == page and report["row"]:
            return dict(report)
    return {}


def firefox(profile: Path, port: int) -> list[object]:
    settings = FIREFOX_SETTINGS | {"network.proxy.http_port": port, "network.proxy.ssl_port": port}
    lines = [f"user_pref({json.dumps(name)}, {json.dumps(value)});" for name, value in settings.items()]
    (profile / "user.js").write_text("\n".join(lines))
    return ["firefox-esr", "--no-remote", "--profile", profile]


def webkit(_: Path, __: int) -> list[object]:
    return [next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser"))]


def check_browser(browser: Callable[[Path, int], list[object]], port: int) -> None:
    host = f"http://127.0.0.1:{port}"

    def visit(address: str, page: str, check: Callable[[str], None]) -> None:
        reports.clear()
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
            with running("env", f"HOME={home}", *browser(Path(home), port), address):
                wait_until(f"{page} runs", lambda: latest(page), seconds=120)
                check(page)

    def takes_keys(page: str) -> None:
        # With no window manager, keys go to the window under the mouse. The first click may only bring the focus.
        xdotool("mousemove", 300, 300, "sleep", 0.5, "click", 1, "sleep", 1, "click", 1, "sleep", 0.5)
        before = latest(page)["row"]["player"]["x"]
        xdotool("keydown", "Right")
        wait_until("the hero has moved", lambda: latest(page)["row"]["player"]["x"] > before + 20)
        xdotool("keyup", "Right")

    arcade = with_reporter(SITE / "arcade/index.html", host)
    for ending in endings(PIXHOP):
        shutil.copy(ending.replay, SITE / "arcade")

        def ends_the_same(page: str, ending: Ending = ending) -> None:
            canvas = Image.open(io.BytesIO(base64.b64decode(latest(page)["frame"].split(",")[1])))
            # The canvas is a whole number of times larger than the frame.
            ending.check(latest(page)["row"], canvas.resize(ending.frame.size, Image.Resampling.NEAREST))

        page = f"{host}/{arcade}?set=game={ending.game}&replay={ending.replay.name}&headless"
        visit(page, page, ends_the_same)

    page = f"{host}/{with_reporter(SITE / 'platformer/index.html', host)}?trace"
    visit(page, page, takes_keys)
    (SITE / "sandbox.html").write_text(f'<iframe sandbox="allow-scripts" width=640 height=400 src="{page}"></iframe>')
    visit(f"{host}/sandbox.html", page, takes_keys)
    page = f"{(SITE / with_reporter(SITE / 'single-file/endless.html', host)).as_uri()}?trace"
    # WebKit's command line takes all of a file's address for its name.
    (SITE / "redirect.html").write_text(f'<meta http-equiv="refresh" content="0; url={page}">')
    visit((SITE / "redirect.html").as_uri(), page, takes_keys)
    os.remove(SITE / "single-file/reporting.html")

    def is_solved(page: str) -> None:
        assert latest(page)["row"] == {"verdict": "It can be finished"}

    studio = with_reporter(SITE / "studio/index.html", host)
    (SITE / studio).write_text((SITE / studio).read_text().replace("</body>", f"{STUDIO_USER}</body>"))
    visit(f"{host}/{studio}", f"{host}/{studio}", is_solved)
    print(f"ok: {browser.__name__}")


if __name__ == "__main__":
    handler = functools.partial(Host, directory=SITE)
    with display(), http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        for start in [firefox, webkit]:
            check_browser(start, server.server_port)
        server.shutdown()
    print("other browsers: 2 passed, 0 failed")
