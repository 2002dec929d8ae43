"""Whether a notebook is open in JupyterLab, which would save its own version over ours."""

import json
from pathlib import Path
from typing import Any
from urllib.request import ProxyHandler, Request, build_opener

SECONDS = 3


def is_open(path: Path) -> bool:
    """ValueError if a server that can reach the file does not say."""
    from jupyter_server.serverapp import list_running_servers

    for server in list_running_servers():
        root = Path(server["root_dir"]).resolve()
        if path.resolve().is_relative_to(root):
            names = _open_in(server["url"], server["token"])
            if path.resolve() in {(root / name).resolve() for name in names}:
                return True
    return False


def _open_in(url: str, token: str) -> list[str]:
    def get(route: str) -> Any:
        request = Request(url + route, headers={"Authorization": f"token {token}"})
        with build_opener(ProxyHandler({})).open(request, timeout=SECONDS) as reply:
            return json.load(reply)

    try:
        running = [session["path"] for session in get("api/sessions")]
        # A tab stays open when its kernel is shut down.
        workspaces = get("lab/api/workspaces")["workspaces"]["values"]
        tabs = [name.partition(":") for workspace in workspaces for name in workspace["data"]]
    except (OSError, ValueError, KeyError) as error:
        # Jupyter lists a server before it listens, and a killed one if its process id is reused.
        if isinstance(getattr(error, "reason", None), ConnectionRefusedError):
            return []
        raise ValueError(
            f"the server at {url} does not say whether it is open. Stop that server, and try again"
        ) from error
    return running + [name for kind, _, name in tabs if kind in ("notebook", "editor")]
