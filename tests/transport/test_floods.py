"""Past each bound comes a quick refusal from the real server, while a game runs on."""

import re

from proxy.transport import limits
from proxy.transport.raknet import offline
from tests.transport.signalling import (
    STRANGER,
    needs_stranger,
    offer,
    open_raknet,
    read_to_end,
    request,
    tcp_to,
    udp_to,
)

pytestmark = needs_stranger


def flood_offers(port):
    body = offer(None)
    statuses = [request(port, body, source=STRANGER)[0] for _ in range(limits.HALF_OPEN_PER_ADDRESS + 5)]
    assert statuses[: limits.HALF_OPEN_PER_ADDRESS] == [200] * limits.HALF_OPEN_PER_ADDRESS
    assert 503 in statuses
    # Twice the allowance, in case a new period starts in between.
    assert any(request(port, b"junk", source=STRANGER)[0] == 429 for _ in range(2 * limits.JOINS_PER_ADDRESS))


def flood_handshakes(port, cleanup):
    socks = [
        cleanup.enter_context(udp_to(port, "127.0.0.3")) for _ in range(limits.HALF_OPEN_PER_ADDRESS + 1)
    ]
    replies = [open_raknet(sock)[0] for sock in socks]
    assert replies == [offline.REPLY_2] * limits.HALF_OPEN_PER_ADDRESS + [offline.FULL]


def flood_idle_connections(port, cleanup):
    for _ in range(limits.HTTP_CONNECTIONS_PER_ADDRESS):
        cleanup.enter_context(tcp_to(port, "127.0.0.4"))
    with tcp_to(port, "127.0.0.4") as one_more:
        assert read_to_end(one_more) == b""


def flood_datagrams(port):
    with udp_to(port, "127.0.0.5") as sock:
        for number in range(5000):
            sock.send(offline.ping(1) if number % 2 else bytes([number // 2 % 256]) * 100)


def test_a_game_runs_on_through_floods_and_a_newcomer_still_joins(serve, join, cleanup):
    proxy = serve({"cpu": {"fill-to": 2}})
    player = join(proxy)
    player.command("/uno join")
    player.command("/uno start")
    player.wait_form()

    flood_offers(proxy.port)
    flood_handshakes(proxy.port, cleanup)
    flood_idle_connections(proxy.port, cleanup)
    flood_datagrams(proxy.port)

    assert "wins" in player.play()
    join(proxy, "Sam", transport="raknet")
    join(proxy, "Kim", transport="nethernet")
    assert {
        ("2", "too many unfinished connections from this address"),
        ("3", "too many unfinished connections from this address"),
        ("4", "too many HTTP connections"),
    } <= set(re.findall(r"Refused a connection from 127\.0\.0\.(\d): (.*)", proxy.log))
    assert proxy.log.count(STRANGER) < 100
