"""Games through the real server, on a bad network and beside players who misbehave."""

import random

from tests.support import play_together
from tests.support.lossy import Lossy

HEADS_UP = {"cpu": {"fill-to": 2}, "game": {"hand-size": 2}}
UNKNOWN_PACKET = b"\xe8\x07"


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
