"""The recorder's server, asked as a phone would ask it."""

import json
import os
import socket
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import Mock
from urllib.parse import urlsplit

import msgspec
import pytest
from helpers import DB, LG, NAMES, RE, YE, logged, posix_only, write
from terminal import on_terminal
from thumb import served

from hamlog import Block, Hamster, Note, Score, Start, Undo
from hamlog.web import network

LOG = "game.jsonl"
START = Start(1, NAMES)


def ask(address, path="", body=None, method=None):
    url = urlsplit(address)
    with closing(HTTPConnection(url.hostname, url.port, timeout=60)) as connection:
        data = msgspec.json.encode(body) if isinstance(body, dict) else body
        connection.request(method or ("GET" if body is None else "POST"), url.path + path, data)
        response = connection.getresponse()
        return response.status, response.read().decode()


def order(address, seen, action):
    return json.loads(ask(address, "/orders", {"type": "enter", "seen": seen, "action": action})[1])


def test_nothing_is_given_or_changed_without_the_right_secret():
    write(LOG, [START])
    take = {"type": "enter", "seen": 1, "action": Hamster("Anna", 1)}
    with served(LOG) as site:
        origin, _, secret = site.scorekeeper.rpartition("/")
        strangers = [origin + "/", site.scorekeeper[:-1], site.scorekeeper + "x", f"{origin}/%C3%A4", f"{origin}/{LOG}"]
        for address in strangers:
            asked = [ask(address, path) for path in ("", "/view", "/moves", "/others", "/repairs")]
            ((status, page),) = {*asked, ask(address, "/orders", take)}
            assert (status, "This address has expired" in page) == (404, True)
        assert [ask(site.onlooker, path, take)[0] for path in ("/orders", "/ways-out")] == [403, 403]
        assert [ask(site.onlooker, path)[0] for path in ("/moves", "/others", "/repairs")] == [403] * 3
        assert ask(site.scorekeeper, f"/{LOG}")[0] == 404
        assert secret not in ask(site.onlooker)[1]
        bad = [b"{", b"[" * 9999, b"\xff", {"type": "enter"}, take | {"action": Undo()}, b" " * 270_000]
        assert [ask(site.scorekeeper, "/orders", body)[0] for body in bad] == [400] * 5 + [413]
        assert logged() == [START]
        assert ask(site.scorekeeper, "/orders", take)[0] == 200
    assert logged() == [START, Hamster("Anna", 1)]


def test_onlookers_get_no_hand_no_gift_and_no_note():
    start = Start(1, NAMES, hands=((LG, DB), (RE, RE), (DB, DB)), rows=(YE,) * 8, meta={"secret": "x"})
    events = [start, Block("Anna", LG, 1), Score("Anna", "Ben", (RE,)), Note("Ben owes me 5")]
    with served(write(LOG, events)) as site:
        seen = ask(site.onlooker, "/view")[1]
        assert [seat["cards"] for seat in json.loads(seen)["table"]["frame"]["seats"]] == ["7", "7", "77"]
        assert "gives 1 card" in seen
        write(LOG, [*events, Block("Ben", DB, 2)])
        seen += ask(site.onlooker, "/view")[1]
    assert [word for word in (" red", "blue", "owes", "secret") if word in seen] == []


def test_an_order_sent_many_times_at_once_is_written_once_and_always_acknowledged():
    with served(write(LOG, [START])) as site, ThreadPoolExecutor(8) as pool:
        answers = list(pool.map(lambda _: order(site.scorekeeper, 1, Hamster("Anna", 3)), range(8)))
        assert [answer["refusal"] for answer in answers] == [None] * 8
        late = order(site.scorekeeper, 1, Hamster("Anna", 4))
        assert ("Someone else" in late["refusal"], late["view"]["desk"]["bookmark"]) == (True, 2)
    assert logged() == [START, Hamster("Anna", 3)]


@posix_only
def test_an_entry_that_cannot_be_written_is_not_acknowledged():
    with served(write(LOG, [START]), "--lang", "de") as site:
        Path(LOG).chmod(0o444)
        assert "lässt sich nicht schreiben" in order(site.scorekeeper, 1, Hamster("Anna", 3))["refusal"]
    assert logged() == [START]


def test_a_restart_gives_the_same_addresses_and_goes_on_with_the_game():
    command = LOG, "--append", "--players", ",".join(NAMES)
    with served(*command) as first:
        pass
    with served(*command) as second:
        assert order(first.scorekeeper, 1, Hamster("Anna", 3))["refusal"] is None
    with served(*command) as third:
        assert order(first.scorekeeper, 2, Hamster("Anna", 4))["refusal"] is None
        assert "not over, so that goes on" in third.process.stderr.readline()
    assert first[1:] == second[1:] == third[1:]
    assert logged()[1:] == [Hamster("Anna", 3), Hamster("Anna", 4)]
    secret = first.scorekeeper.rpartition("/")[2]
    assert not any(secret in file.read_text() for file in Path().iterdir())
    if sys.platform == "linux":
        (kept,) = (one for one in Path(os.environ["XDG_STATE_HOME"]).rglob("*.json") if secret in one.read_text())
        assert kept.stat().st_mode & 0o077 == 0
    with served(LOG, "--new-addresses") as renewed:
        assert [ask(address)[0] for address in (*first[1:], *renewed[1:])] == [404, 404, 200, 200]
    with socket.create_server(("127.0.0.1", urlsplit(first.scorekeeper).port)), served(LOG) as moved:
        assert "scan anew" in moved.process.stderr.readline()


@pytest.mark.parametrize(
    ("real", "address"),
    [("en0", "172.20.10.2"), ("wlp3s0", "100.64.3.9"), ("Intel(R) Wi-Fi 6 AX201", "10.0.0.7"), ("eno1", "10.1.1.2")],
)
def test_the_address_is_one_that_a_phone_can_share(monkeypatch, real, address):
    others = ["bridge100", "lxdbr0", "nordlynx", "docker0", "utun4", "tailscale0", "some-new-thing0", "veth12ab"]
    others += ["VirtualBox Host-Only Ethernet Adapter", "Microsoft Wi-Fi Direct Virtual Adapter"]
    adapters = {name: [f"192.168.{number}.1"] for number, name in enumerate(others)}
    adapters |= {"lo": ["127.0.0.1", ("::1", 0, 0)], "eth0": ["203.0.113.7", "169.254.3.4"], real: [address]}
    listed = [SimpleNamespace(nice_name=n, ips=[SimpleNamespace(ip=ip) for ip in ips]) for n, ips in adapters.items()]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: listed)
    first, *rest = network.local_addresses()
    assert (first, len(rest)) == (address, len(others))
    assert network.local_addresses(only_real=True) == [address]


def test_every_address_of_ipv6_includes_the_one_that_is_shown(monkeypatch):
    monkeypatch.setattr("socket.create_server", create_server := Mock())
    network.listen("::", 8080)
    assert create_server.call_args.kwargs["dualstack_ipv6"]


def test_a_missing_folder_is_said_at_the_start(cli):
    run = cli("record", "nowhere/game.jsonl", "--phone", "--listen", "127.0.0.1:0")
    assert (run.status, run.out, "folder" in run.err) == (2, "", True)


def test_an_address_that_cannot_be_used_is_a_wrong_call_and_begins_no_game(cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        for listen in (f"127.0.0.1:{taken.getsockname()[1]}", "127.0.0.1", "127.0.0.1:99999"):
            run = cli("record", LOG, "--phone", "--listen", listen, "--players", "A,B,C")
            assert (run.status, run.out, listen in run.err) == (2, "", True)
    assert "--phone" in cli("record", LOG, "--listen", "127.0.0.1:0").err
    assert not Path(LOG).exists()


@posix_only
def test_a_terminal_shows_the_codes_and_ctrl_c_ends_quietly(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    with on_terminal("record", LOG, "--phone", "--listen", "127.0.0.1:0") as terminal:
        assert terminal.shows("To watch").shows("█").shows("Ctrl-C").press("\x03").status() == 130
