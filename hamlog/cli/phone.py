"""`record --phone`: open the port, show the addresses, and serve until Ctrl-C."""

import datetime
import io
import shutil
import socket
import sys
from contextlib import suppress

import segno
import typer

from hamlog.cli.output import fail, flush, say, tell, warn
from hamlog.cli.screens import begin_recording
from hamlog.messages import Message, message
from hamlog.messages.speaking import spoken, words
from hamlog.messages.system import system_error
from hamlog.model.events import Start
from hamlog.recording.scorebook import Scorebook
from hamlog.recording.set_up import SetUp
from hamlog.web import network
from hamlog.web.addresses import Addresses, addresses_of, keep
from hamlog.web.app import Site
from hamlog.web.recorder import Recorder

# Far enough apart that a camera sees one code at a time.
_GAP = " " * 8


def record_on_phone(
    file: str, listen: str | None, start: Start | None, to_ask: SetUp | None, day: datetime.date | None, *, renew: bool
) -> None:
    """It begins with `start`, or asks for the rest of `to_ask`, or goes on with the log's last game."""
    hosts, kept = network.local_addresses(), addresses_of(file)
    host, port = _where(listen, hosts)
    with _listener(host, port, kept.port) as listener:
        # Only now, or each try at a port that is taken would begin a game.
        if start:
            begin_recording(file, start)
        recorder = Recorder(Scorebook(file), to_ask.draft() if to_ask else None, day)
        addresses = Addresses() if renew else kept
        addresses.port = listener.getsockname()[1]
        try:
            keep(addresses, file)
        except OSError as error:
            warn("hamlog", message("phone.not-kept", why=system_error(error)))
        reached_at = (*hosts, network.LOOPBACK)[0] if host in network.EVERY_ADDRESS else host
        site = Site(recorder, network.origin(reached_at, addresses.port), addresses, spoken())
        _announce(site, file, [] if listen else hosts[1:])
        site.serve(listener)


def _where(listen: str | None, addresses: list[str]) -> tuple[str, int]:
    host, port = network.host_and_port(listen or ":0") or fail(message("phone.bad-listen", text=listen))
    if not (host or network.local_addresses(only_real=True)):
        warn("hamlog", message("phone.no-network"))
    return host or (*addresses, network.LOOPBACK)[0], port


def _listener(host: str, port: int, last_port: int) -> socket.socket:
    if last_port and not port:
        with suppress(OSError, ValueError):
            return network.listen(host, last_port)
        warn("hamlog", message("phone.port-taken", port=str(last_port)))
    try:
        return network.listen(host, port)
    except (OSError, ValueError) as error:
        why = system_error(error) if isinstance(error, OSError) else str(error)
        fail(message("phone.cannot-listen", where=f"{host}:{port}", why=why))


def _announce(site: Site, file: str, other_addresses: list[str]) -> None:
    say(site.scorekeepers_address)
    say(site.onlookers_address)
    if sys.stdout.isatty():
        flush()
        _show_codes(
            _code(message("phone.scorekeeper"), site.scorekeepers_address),
            _code(message("phone.onlookers"), site.onlookers_address),
        )
    flush()
    tell(message("phone.addresses"))
    if other_addresses:
        tell(message("phone.other-addresses", flags=tuple(f"--listen {address}:0" for address in other_addresses)))
    tell(message("phone.ends", file=file))


def _code(title: Message, address: str) -> list[str]:
    """A title and a QR code. Even with NO_COLOR that is white on black, or a light terminal would invert it."""
    segno.make_qr(address, error="l", boost_error=False).terminal(drawn := io.StringIO(), border=2, compact=True)
    rows = drawn.getvalue().splitlines()
    return [words(title).center(len(rows[0])), *(typer.style(row, fg=231, bg=16) for row in rows)]


def _show_codes(left: list[str], right: list[str]) -> None:
    """Side by side, or one below the other in a narrow terminal."""
    fits = len(left[0] + _GAP + right[0]) <= shutil.get_terminal_size().columns
    typer.echo("\n".join(map(_GAP.join, zip(left, right, strict=True)) if fits else left + right))
