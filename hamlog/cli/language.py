"""Which language to speak: --lang, or HAMLOG_LANG, or on a terminal the system's, or else English."""

import os
import re
import sys
from collections.abc import Iterable, Sequence
from itertools import pairwise, takewhile
from pathlib import Path

from hamlog.cli.output import fail
from hamlog.messages import LANGUAGES, Language, message

FLAG = "--lang"
_VARIABLE = "HAMLOG_LANG"
_SYSTEM = sys.platform


def chosen(arguments: Sequence[str]) -> Language:
    """Known before the arguments are parsed, since help and the complaints of the parser need it too."""
    asked = _first_known([*_flagged(arguments)[::-1], os.environ.get(_VARIABLE, "")])
    return asked or (_first_known(_of_system()) if sys.stdout.isatty() else None) or "en"


def check_flag(name: str | None) -> None:
    if name is not None and not _first_known([name]):
        fail(message("help.no-language", languages=LANGUAGES, source=FLAG, name=name))


def check_variable(arguments: Sequence[str]) -> None:
    if (name := os.environ.get(_VARIABLE)) and not _flagged(arguments) and not _first_known([name]):
        fail(message("help.no-language", languages=LANGUAGES, source=_VARIABLE, name=name))


def _flagged(arguments: Sequence[str]) -> list[str]:
    options = ["", *takewhile(lambda argument: argument != "--", arguments)]
    joined = f"{FLAG}="
    return [this.removeprefix(joined) for last, this in pairwise(options) if last == FLAG or this.startswith(joined)]


def _first_known(names: Iterable[str]) -> Language | None:
    """A name may be a whole locale, such as de_AT.UTF-8 or de-CH."""
    codes = (re.split("[-_.@]", name.lower())[0] for name in names)
    return next((language for code in codes for language in LANGUAGES if language == code), None)


def _of_system() -> list[str]:
    """The user's languages, best first. The variables count on every system, in gettext's order."""
    setting = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), "")
    if setting in ("C", "POSIX"):
        return []
    names = [name for name in (*os.environ.get("LANGUAGE", "").split(":"), setting) if name]
    return names or _of_windows() or _of_macos()


def _of_windows() -> list[str]:
    if _SYSTEM != "win32":
        return []
    import ctypes
    import locale

    number = ctypes.windll.kernel32.GetUserDefaultUILanguage()  # type: ignore[attr-defined, unused-ignore]
    return [locale.windows_locale.get(number, "")]


def _of_macos() -> list[str]:
    if _SYSTEM != "darwin":
        return []
    import plistlib

    try:
        preferences = plistlib.loads(Path("~/Library/Preferences/.GlobalPreferences.plist").expanduser().read_bytes())
    except (OSError, ValueError, RuntimeError):
        return []
    return list(preferences.get("AppleLanguages", []))
