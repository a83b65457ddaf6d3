"""The tables alone: the real host and form renderer, with no sockets, on a clock that never waits."""

import gc
import random
import time
from functools import partial

from config import from_dict
from forms import bedrock
from proxy import seam
from proxy.host import play
from proxy.host.host import Host
from tests.host.rig import Clock, Shelf

PLAYER_SECONDS = 30_000
WARM_UP_SECONDS = 30


class _Tapper:
    """Alone with three CPUs, and taps the first button of each form after 2 to 4 seconds."""

    def __init__(self, host: Host, clock: Clock, number: int) -> None:
        self._clock = clock
        self._random = random.Random(number)
        identity = seam.Identity(f"bedrock:{number}", f"player{number}", True, "127.0.0.1", False, False)
        self._connection = host.connect(identity, "en_US", self._deliver)
        self._connection.send(seam.Ready("en_US"))
        self._connection.send(seam.Command(f"join t{number}"))

    def _deliver(self, output: seam.Output) -> None:
        if isinstance(output, seam.Show):
            answer = seam.Answer(output.id, bedrock.render(output.screen).keys[0])
            when = self._clock.now + self._random.uniform(2, 4)
            self._clock.call_at(when, partial(self._connection.send, answer))
        elif isinstance(output, seam.Chat | seam.ActionBar):
            bedrock.legacy(output.text)


def cost(tables: int) -> float:
    """Milliseconds of CPU for a second of one player's game at the default settings."""
    clock, shelf = Clock(), Shelf()
    host = Host(from_dict({"tables": {f"t{n}": {} for n in range(tables)}}), clock, shelf, play.COMMANDS)
    gc.collect()
    gc.freeze()  # as `serve` does
    for number in range(tables):
        _Tapper(host, clock, number)
    clock.wait(WARM_UP_SECONDS)
    started = time.process_time()
    for _ in range(PLAYER_SECONDS // tables):
        clock.wait(1)
        shelf.games.clear()
    spent = time.process_time() - started
    gc.unfreeze()
    return 1000 * spent / PLAYER_SECONDS
