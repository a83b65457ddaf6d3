"""Games through the real server, on a bad network and beside players who misbehave."""

import random
import signal
import sys
from pathlib import Path

import pytest

from tests import support
from tests.bedrock.filters.test_with_dragonfly import seen, wait_seated
from tests.support import play_together
from tests.support.lossy import Lossy

HEADS_UP = {"cpu": {"fill-to": 2}, "game": {"hand-size": 2}}
UNKNOWN_PACKET = b"\xe8\x07"
MISHAPS = {"PYTHONPATH": str(Path(support.__file__).with_name("mishaps"))}


def test_games_finish_through_loss_duplication_reordering_and_jitter(serve, join, cleanup):
    kinds = {"GoRakNet": ("go", "raknet"), "GoNetherNet": ("go", "nethernet"), "Native": ("node", "raknet")}
    proxy = serve(HEADS_UP | {"tables": {name: {} for name in kinds}})
    paths = {name: cleanup.enter_context(Lossy(proxy.port, seed=7)) for name in kinds}
    players = [
        join(paths[name].port, name, peer=peer, transport=transport, spawn=False)
        for name, (peer, transport) in kinds.items()
    ]
    for player in players:
        player.wait_spawned()
        player.command(f"/uno join {player.name}")
        player.command("/uno start")

    assert "wins" in play_together(*players, timeout=150)

    for path in paths.values():
        assert min(path.counts[fault] for fault in ("lost", "duplicated", "reordered")) > 0


def test_players_who_vanish_or_stop_reading_are_dropped_and_the_others_play_on(serve, join, upstream):
    server = upstream(compression="none")
    proxy = serve(HEADS_UP, upstream=server)
    idle = [join(proxy, f"Idle{transport}", transport=transport) for transport in ("raknet", "nethernet")]
    join(proxy, "Deaf").stop_reading()
    for number in range(40):
        server.connection("Deaf").send_raw(UNKNOWN_PACKET + random.Random(number).randbytes(100_000))
    for transport in ("raknet", "nethernet"):
        join(proxy, f"Gone{transport}", transport=transport).vanish()

    for line in ("Goneraknet.*timed out", "Gonenethernet.*timed out", "Deaf.*stopped reading"):
        proxy.wait_log(line, timeout=90)

    # These two have been as quiet, and for longer.
    for player in idle:
        player.command("/uno join")
        player.wait_form()
    idle[0].command("/uno start")
    assert "wins" in play_together(*idle)


@pytest.mark.skipif(sys.platform == "win32", reason="it needs SIGUSR1")
@pytest.mark.parametrize("jump", [-1_000_000, 1_000_000])
def test_a_game_with_timers_survives_a_jump_of_the_wall_clock(serve, join, jump):
    timers = {"turn-timer": {"enabled": True, "turn-seconds": 120}}
    proxy = serve(HEADS_UP | timers, env=MISHAPS | {"CLOCK_JUMP": str(jump)})
    players = [join(proxy, transport, transport=transport) for transport in ("raknet", "nethernet")]
    for player in players:
        player.command("/uno join")
        wait_seated(player)
    players[0].command("/uno start")
    players[0].wait_chat("The game begins")

    proxy.signal(signal.SIGUSR1)
    proxy.wait_log("the clock jumped")

    assert "wins" in play_together(*players)
    assert not any("out of time" in line for line in players[0].chats)


@pytest.mark.parametrize("transport", ["raknet", "nethernet"])
def test_an_exception_ends_its_table_alone_and_gives_the_inventory_back(serve, join, dragonfly, transport):
    server = dragonfly()
    tables = {"doomed": {"game": {"hand-size": 13}}, "main": {}}
    proxy = serve(HEADS_UP | {"tables": tables}, upstream=server, env=MISHAPS, allow_traceback=True)
    unlucky, other = (join(proxy, name, transport=transport) for name in ("Alex", "Sam"))
    server.give("Alex", 4, "minecraft:diamond")
    unlucky.wait_received(lambda: seen(unlucky) == ["minecraft:diamond"], what="the diamond")
    for player, table in ((other, "main"), (unlucky, "doomed")):
        player.command(f"/uno join {table}")
        wait_seated(player)
        player.command("/uno start")

    unlucky.play(until="Something went wrong at doomed")

    unlucky.wait_received(lambda: seen(unlucky) == ["minecraft:diamond"], what="the diamond")
    assert "wins" in other.play()
    assert proxy.log.count("Traceback") == 1
