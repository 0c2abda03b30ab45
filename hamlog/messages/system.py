"""The operating system's errors, as messages."""

import errno
import os

from hamlog.messages import Message, message, verbatim
from hamlog.messages.en.system import WORDS


def system_error(error: OSError) -> Message:
    """Why the system refused, as a clause. Python says that in English, so the catalogs have the usual causes."""
    if isinstance(said := getattr(error, "said", None), Message):
        return said
    if isinstance(error, ChildProcessError):
        return message("output.worker-died")
    name = errno.errorcode.get(error.errno or 0, "").lower()
    # Code that raises with a text of its own knows better than the number does.
    if name in WORDS and error.strerror == os.strerror(error.errno or 0):
        return Message(f"system.{name}")
    return verbatim(error.strerror or str(error))
