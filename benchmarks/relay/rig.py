"""The same players and upstream, with one of the proxies between them or none."""

import math
import statistics
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

import psutil

from scripts.install_peers import PEERS, install, toolchain
from tests.support import KeyServer, PeerError, Process, Proxy, free_port

PROTOCOL = 2193
TICKS_PER_SECOND = 20
MOVES_PER_TICK = 10
WARM_UP_SECONDS = 2
SETUP_SECONDS = 180
RAKNET, NETHERNET = "raknet", "nethernet"
DIRECT, OURS, NPM, GOPHERTUNNEL = "direct", "uno-proxy", "npm's Relay", "gophertunnel"


def percentile(values: list[float], rank: int) -> float:
    """Infinite if hardly anything came back."""
    if len(values) < 2:
        return math.inf
    return statistics.quantiles(values, n=100, method="inclusive")[rank - 1]


@dataclass(frozen=True)
class Sample:
    players: int
    seconds: float
    cores: float
    """The proxy's CPU time, in all its threads, over the time that passed."""
    delivered: float
    """The share of the offered load that arrived, in the direction that did worse."""
    megabytes: float
    round_trips: list[float]
    taps_in_play: list[float]
    last_taps: list[float]
    """Those that end a game. The result is shown only once it is on the disk."""

    @property
    def taps(self) -> list[float]:
        return self.taps_in_play + self.last_taps

    @property
    def cost(self) -> float:
        """Milliseconds of CPU for one second of one player's traffic."""
        return 1000 * self.cores / self.players

    @property
    def kept_up(self) -> bool:
        """If not, `cost` is too low: it is for less work than was asked."""
        return self.delivered >= 0.97


class Rig:
    def __init__(self, load: Process, port: int, transport: str, pid: int | None) -> None:
        self.load, self.port, self.transport, self.pid = load, port, transport, pid
        self.players = 0
        self._ticking = False

    def join(self, count: int, role: str = "stay", transport: str | None = None) -> None:
        target = {"port": self.port, "transport": transport or self.transport}
        self.load.call("join", **target, count=count, role=role, timeout=SETUP_SECONDS)
        self.players += count * (role in ("stay", "play"))

    def do(self, *, ticking: bool = True, walking: bool = True) -> None:
        self._ticking = ticking
        self.load.call("do", ticking=ticking, walking=walking)
        time.sleep(WARM_UP_SECONDS)

    def megabytes(self) -> float:
        return psutil.Process(self.pid).memory_info().rss / 1e6 if self.pid else 0

    def _cpu_seconds(self) -> float:
        return sum(psutil.Process(self.pid).cpu_times()[:2]) if self.pid else 0

    def measure(self, seconds: float) -> Sample:
        self.load.call("take_counts")
        started, cpu = time.monotonic(), self._cpu_seconds()
        time.sleep(seconds)
        counts = self.load.call("take_counts")
        seconds, cpu = time.monotonic() - started, self._cpu_seconds() - cpu
        if counts["lost"]:
            raise RuntimeError(f"{counts['lost']} players were disconnected\n{self.load.stderr}")
        ticks = min(counts["inputs"], counts["moves"] / MOVES_PER_TICK)
        return Sample(
            players=self.players,
            seconds=seconds,
            cores=cpu / seconds,
            delivered=ticks / (TICKS_PER_SECOND * self.players * seconds) if self._ticking else 1,
            megabytes=self.megabytes(),
            round_trips=counts["round_trips"] or [],
            taps_in_play=counts["taps"] or [],
            last_taps=counts["last_taps"] or [],
        )


@contextmanager
def rig(
    proxy: str, transport: str, upstream_transport: str, *, tables: int = 1, env: dict[str, str] | None = None
) -> Iterator[Rig]:
    with ExitStack() as stack:
        load = _start(stack, install("load"))
        upstream = {"transport": upstream_transport}
        upstream["port"] = load.call("listen", port=free_port(), **upstream)
        if proxy == DIRECT:
            yield Rig(load, upstream["port"], upstream_transport, None)
        elif proxy == OURS:
            ours = _serve(stack, upstream["port"], tables, env)
            try:
                yield Rig(load, ours.port, transport, ours.pid)
            except (PeerError, RuntimeError) as error:
                raise RuntimeError(f"{error}\nThe end of the proxy's log:\n{ours.log[-3000:]}") from error
            if "Traceback" in ours.log:
                raise RuntimeError(ours.log)
        else:
            if proxy == NPM:
                install("node")
                other = _start(stack, toolchain("node"), PEERS / "node" / "relay.js")
                port = other.call("listen", port=free_port(), protocol=PROTOCOL, upstream=upstream)
            else:
                other = _start(stack, install("relay"))
                port = other.call("listen", port=free_port(), transport=transport, upstream=upstream)
            try:
                yield Rig(load, port, transport, other.pid)
            except (PeerError, RuntimeError) as error:
                raise RuntimeError(f"{error}\nWhat {proxy} printed:\n{other.stderr[:3000]}") from error


def _start(stack: ExitStack, *argv: str | Path) -> Process:
    process = Process(argv)
    stack.callback(process.close)
    return process


def _serve(stack: ExitStack, upstream_port: int, tables: int, env: dict[str, str] | None) -> Proxy:
    keys = KeyServer()
    stack.callback(keys.close)
    config = {
        "max-connections": 2000,
        # The harness's fast game has no thinking time; the hand and the timers are the usual ones.
        "game": {"hand-size": 7},
        "turn-timer": {"enabled": True},
        "tables": {f"t{number}": {} for number in range(tables)},
    }
    folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
    proxy = Proxy(folder, keys.url, config, upstream=f"127.0.0.1:{upstream_port}", env=env)
    stack.callback(proxy.kill)
    proxy.start()
    return proxy
