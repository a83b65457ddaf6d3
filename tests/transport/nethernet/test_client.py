"""Dialling servers that behave like Bedrock Dedicated Server, or badly."""

import asyncio

import pytest

from proxy.transport import addresses, dial
from proxy.transport.link import DialError
from proxy.transport.nethernet import client
from proxy.transport.status import Status
from tests.transport.rig import HOST
from tests.transport.signalling import STRANGER, needs_stranger


@pytest.fixture
def canned(rig):
    """A TCP server with one reply to everything."""
    servers = []

    def start(reply):
        async def answer(reader, writer):
            await reader.read(65536)
            writer.write(reply)
            writer.write_eof()
            await reader.read()
            writer.close()

        servers.append(rig.run(asyncio.start_server(answer, HOST, 0)))
        return servers[-1].sockets[0].getsockname()[1]

    yield start
    for server in servers:
        rig.call(server.close)


def ok(body):
    return b"HTTP/1.1 200 OK\r\nContent-Length: %d\r\n\r\n%s" % (len(body), body)


@pytest.mark.parametrize(
    ("reply", "reason"),
    [
        (ok(b"37"), "it refused our identity"),
        (ok(b"5\n"), "it refused the offer with error 5"),
        (ok(b"<html>"), "not SDP"),
        (ok(bytes(70_000)), "too large"),
        (b"HTTP/1.1 503 Full\r\nContent-Length: 0\r\n\r\n", "HTTP 503"),
        (b"HTTP/1.1 302 Found\r\nLocation: /elsewhere\r\nContent-Length: 0\r\n\r\n", "HTTP 302"),
        (b"SSH-2.0\r\n", "does not speak HTTP"),
    ],
    ids=range(7),
)
def test_a_refusal_is_one_clear_line(rig, canned, reply, reason):
    with pytest.raises(DialError, match=rf"^NetherNet at 127\.0\.0\.1:\d+: .*{reason}.*$"):
        rig.dial("nethernet", canned(reply))


def test_an_empty_status_still_shows_that_the_server_speaks_nethernet(rig, canned):
    assert rig.run(dial.probe(HOST, canned(ok(b"")))) == {"nethernet": Status("", 0, "", "", 0, 0)}


def test_a_server_on_this_machine_that_names_only_its_lan_address_is_reached_there(monkeypatch):
    monkeypatch.setattr(addresses, "own_addresses", lambda: ["192.168.1.10"])
    named = (("203.0.113.5", 1), ("192.168.1.10", 1))

    assert client._own_address_to_use(HOST, named) == "192.168.1.10"
    assert [ip for ip, _ in named if client._reachable(HOST, "192.168.1.10")(ip)] == ["192.168.1.10"]
    assert client._own_address_to_use(HOST, (*named, (HOST, 1))) is None
    assert client._own_address_to_use(HOST, named[:1]) is None


def test_a_remote_server_cannot_point_us_at_our_own_loopback():
    assert not client._reachable("203.0.113.5", "192.168.1.10")(HOST)


@needs_stranger
def test_the_dial_moves_to_the_address_that_it_must_use(rig, monkeypatch):
    monkeypatch.setattr(client, "_own_address_to_use", lambda *_: STRANGER)

    player, server = rig.pair("nethernet")
    player.send(b"hello")

    assert server.receive() == b"hello"
    assert server.link.agent.selected[0] == STRANGER
