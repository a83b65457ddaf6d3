"""Games through the real server, with gophertunnel as the player, on a bad network."""

import pytest

from tests.support import play_together
from tests.support.lossy import Lossy

TRANSPORTS = ("raknet", "nethernet")
HEADS_UP = {"cpu": {"fill-to": 2}, "game": {"hand-size": 2}}


def sit_down(player, table=""):
    player.command(f"/uno join {table}")
    player.command(f"/uno start {table}")


def test_games_finish_through_loss_duplication_reordering_and_jitter(serve, join, cleanup):
    proxy = serve(HEADS_UP | {"tables": {transport: {} for transport in TRANSPORTS}})
    paths = {transport: cleanup.enter_context(Lossy(proxy.port, seed=7)) for transport in TRANSPORTS}
    players = [join(path.port, name, transport=name) for name, path in paths.items()]
    for player in players:
        sit_down(player, player.name)

    assert "wins" in play_together(*players)

    for path in paths.values():
        assert min(path.counts[fault] for fault in ("lost", "duplicated", "reordered")) > 0
        assert path.counts["forwarded"] > 100


def test_players_who_vanish_are_dropped_while_a_game_runs_on(serve, join):
    proxy = serve(HEADS_UP)
    idle = [join(proxy, f"Idle{transport}", transport=transport) for transport in TRANSPORTS]
    for transport in TRANSPORTS:
        join(proxy, f"Gone{transport}", transport=transport).vanish()

    for transport in TRANSPORTS:
        proxy.wait_log(f"Gone{transport}.*timed out", timeout=60)

    # They have been as quiet, and for longer.
    for player in idle:
        player.command("/uno join")
    idle[0].command("/uno start")
    assert "wins" in play_together(*idle)


def test_a_nethernet_player_plays_on_after_the_router_changes_its_port(serve, join, cleanup):
    proxy = serve(HEADS_UP)
    path = cleanup.enter_context(Lossy(proxy.port, loss=0, duplication=0, jitter=0))
    player = join(path.port)

    path.change_ports()
    sit_down(player)

    assert "wins" in player.play()


@pytest.mark.parametrize("transport", TRANSPORTS)
def test_an_upstream_that_dies_is_noticed(serve, join, upstream, transport):
    server = upstream(transport=transport)
    proxy = serve(upstream=server)
    player = join(proxy, transport="raknet")
    server.connection("Alex")

    server.close()

    assert player.wait_closed()
    proxy.wait_log("Alex.*(port is closed|timed out)")


def test_raknet_native_plays_through_the_same_faults(serve, join, cleanup):
    proxy = serve(HEADS_UP)
    player = join(cleanup.enter_context(Lossy(proxy.port, seed=7)).port, peer="node")
    sit_down(player)

    assert "wins" in player.play()
