"""A sampling profiler, loaded into the proxy by putting this folder on its PYTHONPATH.

SIGUSR1 starts it, and SIGUSR2 writes stacks.json in the working directory. Its timer runs on CPU time, so
waiting for the network, or for a core, is never sampled.
"""

import json
import signal
from collections import Counter
from pathlib import Path
from traceback import walk_stack
from types import FrameType

INTERVAL = 0.002

stacks: Counter[str] = Counter()


def sample(number: int, innermost: FrameType | None) -> None:
    frames = (
        f"{frame.f_code.co_filename} {frame.f_code.co_name}:{line}" for frame, line in walk_stack(innermost)
    )
    stacks[";".join(frames)] += 1


def finish(*_: object) -> None:
    signal.setitimer(signal.ITIMER_PROF, 0)
    Path("stacks.part").write_text(json.dumps(stacks))
    Path("stacks.part").replace("stacks.json")


signal.signal(signal.SIGPROF, sample)
signal.signal(signal.SIGUSR1, lambda *_: signal.setitimer(signal.ITIMER_PROF, INTERVAL, INTERVAL))
signal.signal(signal.SIGUSR2, finish)
