"""The static folder. All that depends on the version lies in a folder named after it, so no cache can mix two."""

import errno
import hashlib
import io
import shutil
import tempfile
import zipfile
from importlib.resources import files
from pathlib import Path

import msgspec

from hamlog.bots.simulation import Recipe, simulate
from hamlog.browser.supplies import Supplies, fetch
from hamlog.formats.disk import in_a_folder, refusal
from hamlog.formats.log import jsonl
from hamlog.messages import LANGUAGES, message
from hamlog.model.events import Rules
from hamlog.web.page import DESK_SCRIPTS, recorder_page

_PACKAGE = Path(str(files("hamlog")))
_TEMPLATES = _PACKAGE / "pages" / "templates"
_NOT_NEEDED = {"cli", "tui", "__pycache__"}
_PAGES = {language: "index.html" if language == "en" else f"{language}.html" for language in LANGUAGES}
_SCRIPTS = ("app-carrier.js", *DESK_SCRIPTS, "app-check.js", "app-viewer.js", "app-home.js")
_MANIFEST = {
    "name": "hamlog",
    "start_url": ".",
    "display": "standalone",
    "background_color": "#1d4635",
    "icons": [{"src": "icon.png", "sizes": "512x512", "type": "image/png"}],
}
# It tells an app that was written earlier from a folder with other things in it.
_OFFLINE = "hamlog-offline.js"
# So that the same files give the same version.
_NO_TIME = (1980, 1, 1, 0, 0, 0)


def write_app(out: str) -> None:
    """Whole or not at all. An earlier app is replaced. Raises Refused and OSError."""
    target = in_a_folder(out)
    if target.exists() and not (target / _OFFLINE).exists() and any(target.iterdir()):
        raise refusal(errno.ENOTEMPTY, message("browser.not-empty"), target)
    site = _site(fetch())
    with tempfile.TemporaryDirectory(prefix=".hamlog-", dir=target.parent) as drafts:
        draft = Path(drafts, "new")
        for name, data in site.items():
            (draft / name).parent.mkdir(parents=True, exist_ok=True)
            (draft / name).write_bytes(data)
        old = [one.parent for one in target.glob("*/hamlog-python.zip") if not (draft / one.parent.name).exists()]
        if target.exists():
            # File by file, since the folder may hold a host's own files too.
            shutil.copytree(draft, target, dirs_exist_ok=True)
        else:
            draft.rename(target)
    for folder in old:
        shutil.rmtree(folder)


def _site(supplies: Supplies) -> dict[str, bytes]:
    own = {
        f"hamlog/{file.relative_to(_PACKAGE).as_posix()}": file.read_bytes()
        for file in _PACKAGE.rglob("*")
        if file.is_file() and _NOT_NEEDED.isdisjoint(file.relative_to(_PACKAGE).parts)
    }
    loaded = supplies.served | {name: (_TEMPLATES / f"app-{name}").read_bytes() for name in ("worker.js", "store.js")}
    loaded["hamlog-python.zip"] = _zipped(supplies.python | own | {"sample.jsonl": _sample()})
    version = hashlib.sha256(b"".join(loaded.values())).hexdigest()[:12]
    site = {f"{version}/{name}": data for name, data in loaded.items()}
    values = {
        "version": version,
        "size": sum(len(data) for name, data in loaded.items() if not name.endswith(".js")),
        "pages": _PAGES,
        "scripts": _SCRIPTS,
    }
    site |= {
        name: recorder_page("app.html", language, keeps_score=True, code=None, **values).encode()
        for language, name in _PAGES.items()
    }
    site |= {"manifest.json": msgspec.json.encode(_MANIFEST), "icon.png": (_TEMPLATES / "app-icon.png").read_bytes()}
    site["licences.txt"] = b"\n\n".join(
        b"==== %s\n\n%s" % (name.encode(), text) for name, text in supplies.licences.items()
    )
    listed = b"const FILES = %s;\n" % msgspec.json.encode(["./", *site])
    site[_OFFLINE] = listed + (_TEMPLATES / "app-offline.js").read_bytes()
    return site


def _sample() -> bytes:
    return jsonl.encode(simulate(Recipe(1, ("greedy",) * 4, Rules(), "onlooker")))


def _zipped(contents: dict[str, bytes]) -> bytes:
    with zipfile.ZipFile(stream := io.BytesIO(), "w") as archive:
        for name, data in sorted(contents.items()):
            archive.writestr(zipfile.ZipInfo(name, _NO_TIME), data, zipfile.ZIP_DEFLATED)
    return stream.getvalue()
