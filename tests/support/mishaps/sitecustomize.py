"""Faults inside the real proxy, loaded by putting this folder on its PYTHONPATH.

With CLOCK_JUMP set, SIGUSR1 moves `time.time` by that many seconds. Otherwise a player's move raises at any
table that deals 13 cards.
"""

import os
import signal
import time

from engine.table import Table


def jump(*_, real=time.time):
    time.time = lambda: real() + int(os.environ["CLOCK_JUMP"])
    os.write(1, b"the clock jumped\n")


def act(table, *arguments, real=Table.act):
    if table.settings.game.hand_size == 13:
        raise RuntimeError("a mishap")
    return real(table, *arguments)


if "CLOCK_JUMP" in os.environ:
    signal.signal(signal.SIGUSR1, jump)
else:
    Table.act = act
