"""A real JupyterLab on the loopback address, driven through Chromium."""

import json
import os
import secrets
import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path

from playwright.sync_api import sync_playwright

from nnkit.cli import OFFLINE
from tests.real_course import command

PATIENCE = 240  # seconds; generous, since other tests share the machine

SETTINGS = {
    # Every cell is rendered, also those scrolled out of sight.
    "notebook-extension/tracker": {"windowingMode": "none", "scrollPastEnd": False},
    "apputils-extension/notification": {"fetchNews": "false"},
}


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--disable-quic"]
        )
        yield browser
        browser.close()


@contextmanager
def server(folder, launcher=None, theme="JupyterLab Light", runtime=None):
    """Serve `folder`; yields a function from a path such as "lab" or "formgrader" to its URL."""
    token = secrets.token_hex(8)
    with tempfile.TemporaryDirectory() as scratch:
        home = Path(scratch)
        for name, values in {**SETTINGS, "apputils-extension/themes": {"theme": theme}}.items():
            path = home / "settings" / "@jupyterlab" / f"{name}.jupyterlab-settings"
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(json.dumps(values))
        runtime = runtime or home / "state"
        folders = ("JUPYTER_RUNTIME", "JUPYTER_CONFIG", "JUPYTERLAB_WORKSPACES")
        env = {f"{name}_DIR": str(runtime) for name in folders}
        env |= {"JUPYTERLAB_SETTINGS_DIR": str(home / "settings"), "IPYTHONDIR": scratch}
        options = [
            "--no-browser",
            "--allow-root",
            "--ip=127.0.0.1",
            f"--port={free_port()}",
            f"--IdentityProvider.token={token}",
            "--LabApp.expose_app_in_browser=True",
        ]
        with (home / "log").open("w") as log:
            process = subprocess.Popen(
                [*(launcher or [command("jupyter-lab"), *OFFLINE]), *options],
                cwd=folder,
                env=os.environ | env,
                stdout=log,
                stderr=log,
            )
        try:
            port = _port(process, home, runtime)
            yield lambda path: f"http://127.0.0.1:{port}/{path}?token={token}"
        finally:
            process.terminate()
            process.wait(PATIENCE)


def free_port():
    """Given --port=0, Jupyter Server 2.14 does not say which it took."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def _port(process, home, runtime):
    deadline = time.monotonic() + PATIENCE
    while process.poll() is None and time.monotonic() < deadline:
        for path in runtime.glob("jpserver-*.json"):
            with suppress(ValueError, ConnectionError):  # not yet written, or not yet listening
                port = json.loads(path.read_text())["port"]
                socket.create_connection(("127.0.0.1", port)).close()
                return port
        time.sleep(0.1)
    raise RuntimeError((home / "log").read_text())


def new_page(browser, height=1000):
    page = browser.new_page(viewport={"width": 1200, "height": height})
    page.set_default_timeout(PATIENCE * 1000)
    return page


def open_notebook(browser, url, path, height=1000, blocked=None):
    """Requests that match the pattern `blocked` fail."""
    page = new_page(browser, height)
    if blocked:
        page.route(blocked, lambda route: route.abort())
    page.goto(url(f"doc/tree/{path}"))
    wait_for_kernel(page)
    return page


def wait_for_kernel(page):
    page.wait_for_function(
        """() => {
            const kernel = window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel;
            return kernel?.connectionStatus === "connected" && kernel.status === "idle";
        }"""
    )


def execute(page, name, **arguments):
    """Run one of JupyterLab's own commands, such as "notebook:run-all-cells", to its end."""
    page.evaluate("async call => { await jupyterapp.commands.execute(...call) }", [name, arguments])


def cell(page, cell_id):
    index = page.evaluate(
        "id => jupyterapp.shell.currentWidget.content.widgets.findIndex(c => c.model.id === id)",
        cell_id,
    )
    return page.locator(".jp-Notebook .jp-Cell").nth(index)


def retype(page, cell_id, source):
    cell(page, cell_id).locator(".cm-content").click()
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.insert_text(source)


def move_first_slider(page, explorer):
    """Click a slider's track far from its handle, and wait for the picture to change."""
    picture = explorer.locator("img")
    page.wait_for_function("img => img.naturalWidth > 200", arg=picture.element_handle())
    before = pixels(picture)
    track = explorer.locator(".noUi-base").first
    track.scroll_into_view_if_needed()
    box, handle = track.bounding_box(), track.locator(".noUi-handle").first.bounding_box()
    share = 0.8 if handle["x"] < box["x"] + box["width"] / 2 else 0.2
    track.click(position={"x": share * box["width"], "y": box["height"] / 2})
    return picture_changes(page, picture, before)


def picture_changes(page, picture, before):
    deadline = time.monotonic() + 60
    while (now := pixels(picture)) in (before, None) and time.monotonic() < deadline:
        page.wait_for_timeout(100)
    return now not in (before, None)


def pixels(picture):
    return picture.evaluate(
        """img => {
            if (!img.complete || !img.naturalWidth) return null;
            const canvas = document.createElement("canvas");
            [canvas.width, canvas.height] = [img.naturalWidth, img.naturalHeight];
            canvas.getContext("2d").drawImage(img, 0, 0);
            return canvas.toDataURL();
        }"""
    )
