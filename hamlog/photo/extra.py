"""The libraries that only photos need, and how to get them."""

import json
import shlex
import sys
from importlib.util import find_spec
from pathlib import Path
from subprocess import list2cmdline

from hamlog.model.problems import NoRecord, Unreadable

_MODULES = ("cv2", "numpy", "PIL", "pillow_heif", "pypdfium2", "zxingcpp")


def require_libraries() -> None:
    """Raises Unreadable, with the command that installs them."""
    if not all(map(find_spec, _MODULES)):
        words = [sys.executable, "-m", "pip", "install", *_project()]
        command = list2cmdline(words) if sys.platform == "win32" else shlex.join(words)
        raise Unreadable(NoRecord("photo.not-installed", {"command": command}))


def _project() -> list[str]:
    """The project's path, for pip. hamlog is on no index, so its name would find nothing or a stranger's package."""
    from importlib.metadata import distributions
    from urllib.parse import urlparse
    from urllib.request import url2pathname

    for installed in distributions(name="hamlog"):
        origin = json.loads(installed.read_text("direct_url.json") or "{}")
        url = urlparse(origin.get("url", ""))
        if url.scheme == "file" and Path(path := url2pathname(url.path)).exists():
            return ["-e"] * origin.get("dir_info", {}).get("editable", False) + [f"{path}[photo]"]
    return [".[photo]"]
