"""The port and the secrets of a log's recorder. They outlast it, so that phones go on after a restart.

People share a log and its folder, so these are kept among the user's own files.
"""

import hashlib
import os
import secrets
import tempfile
from contextlib import suppress
from functools import partial
from pathlib import Path

import msgspec
import platformdirs

_new_secret = partial(secrets.token_urlsafe, 16)


class Addresses(msgspec.Struct):
    port: int = 0
    scorekeepers: str = msgspec.field(default_factory=_new_secret)
    onlookers: str = msgspec.field(default_factory=_new_secret)


def addresses_of(log: str) -> Addresses:
    """New ones, unless some are kept."""
    with suppress(OSError, msgspec.DecodeError):
        return msgspec.json.decode(_file(log).read_bytes(), type=Addresses)
    return Addresses()


def keep(addresses: Addresses, log: str) -> None:
    """Raises OSError."""
    file = _file(log)
    file.parent.mkdir(0o700, parents=True, exist_ok=True)
    # Only its owner can read a temporary file.
    with tempfile.NamedTemporaryFile(dir=file.parent, delete=False) as draft:
        draft.write(msgspec.json.encode(addresses))
    Path(draft.name).replace(file)


def _file(log: str) -> Path:
    name = hashlib.sha256(os.fsencode(os.path.normcase(os.path.realpath(log)))).hexdigest()[:32]
    return platformdirs.user_state_path("hamlog", appauthor=False) / "addresses" / f"{name}.json"
