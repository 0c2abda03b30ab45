"""The viewer in a real pseudo-terminal: the time to its first screen, and from a key to the redrawn step.

Usage: python benchmarks/viewer.py     It needs Linux or macOS.
"""

import fcntl
import os
import pty
import select
import struct
import subprocess
import sys
import tempfile
import termios
import time
from contextlib import contextmanager
from pathlib import Path
from statistics import median

GAME = Path(__file__).parent.parent / "sample_logs" / "five-players.jsonl"
VIEW = [Path(sys.executable).with_name("hamlog"), "view"]
EMPTY = """from textual.app import App
from textual.widgets import Static
class Empty(App):
    def compose(self):
        yield Static("Ready")
Empty().run()"""
QUIET = 0.1


@contextmanager
def terminal(command, columns=80, lines=24):
    ours, theirs = pty.openpty()
    fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("HHHH", lines, columns, 0, 0))
    environment = os.environ | {"TERM": "xterm-256color", "COLUMNS": str(columns), "LINES": str(lines)}
    with subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs, env=environment) as program:
        try:
            yield ours
        finally:
            program.kill()


def first_screen(command, text):
    started, seen = time.perf_counter(), b""
    with terminal(command) as screen:
        while text not in seen:
            seen += os.read(screen, 65536)
        return time.perf_counter() - started


def settled(screen, patience):
    """When the last output came."""
    last = time.perf_counter()
    while select.select([screen], [], [], patience)[0]:
        os.read(screen, 65536)
        last, patience = time.perf_counter(), QUIET
    return last


def steps(columns, lines):
    with terminal([*VIEW, GAME], columns, lines) as screen:
        time.sleep(2)
        settled(screen, 1)
        for _ in range(60):
            os.write(screen, b"\x1b[C")
            started = time.perf_counter()
            yield 1000 * (settled(screen, 1) - started)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        (archive := Path(folder, "games.jsonl")).write_bytes(GAME.read_bytes() * 10_000)
        commands = (
            ([sys.executable, "-c", EMPTY], b"Ready"),
            ([*VIEW, GAME], b"blockade"),
            ([*VIEW, archive], b"wins with"),
        )
        empty, game, picker = (
            min(times) for times in zip(*([first_screen(*c) for c in commands] for _ in range(9)), strict=True)
        )
    print(f"first screen: {game / empty:.2f} times an empty app's ({game:.2f} s, {empty:.2f} s)")
    print(f"the picker of 10,000 games: {picker / empty:.2f} times ({picker:.2f} s)")
    for size in ((80, 24), (160, 48)):
        times = sorted(steps(*size))
        print(f"a step at {size[0]} x {size[1]}: median {median(times):.0f} ms, 95% within {times[56]:.0f} ms")
