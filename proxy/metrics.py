"""Prometheus metrics, on a loopback port. No label holds a player's name, id or address."""

import asyncio
import time
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass

from aiohttp import web

HOST = "127.0.0.1"


@dataclass(frozen=True, slots=True)
class Snapshot:
    players: Mapping[str, int]
    """Connected players, by edition."""
    seated: int
    tables: Mapping[str, int]
    """Tables, by state."""
    games_finished: int
    unsaved_games: int
    store_ok: bool


def _lines(snapshot: Snapshot, started: float) -> Iterator[str]:
    def by(label: str, counts: Mapping[str, int]) -> dict[str, float]:
        return {f'{{{label}="{value}"}}': count for value, count in counts.items()}

    families: dict[str, tuple[str, Mapping[str, float]]] = {
        "uno_players": ("Connected players.", by("edition", snapshot.players)),
        "uno_seated_players": ("Players at a table.", {"": snapshot.seated}),
        "uno_tables": ("Tables in each state.", by("state", snapshot.tables)),
        "uno_games_finished_total": ("Games that have ended.", {"": snapshot.games_finished}),
        "uno_store_up": ("1 if the statistics file worked when last used.", {"": int(snapshot.store_ok)}),
        "uno_store_unsaved_games": ("Games that wait to be written to it.", {"": snapshot.unsaved_games}),
        "process_cpu_seconds_total": ("User and system CPU time.", {"": time.process_time()}),
        "process_start_time_seconds": ("When the proxy started, in Unix time.", {"": started}),
    }
    for name, (description, samples) in families.items():
        yield f"# HELP {name} {description}\n"
        yield f"# TYPE {name} {'counter' if name.endswith('_total') else 'gauge'}\n"
        yield from (f"{name}{labels} {value}\n" for labels, value in samples.items())


class Metrics:
    def __init__(self, snapshot: Callable[[], Snapshot]) -> None:
        self._snapshot = snapshot
        self._started = time.time()
        self._runner: web.AppRunner | None = None
        self._port: int | None = None
        self._moving = asyncio.Lock()

    async def listen(self, port: int | None) -> None:
        """Starts, moves or, with None, stops. Raises OSError, and stays as it was, if the port is busy."""
        async with self._moving:
            if port != self._port:
                await self._move(port)

    async def _move(self, port: int | None) -> None:
        runner = None
        if port is not None:
            app = web.Application()
            app.router.add_get("/metrics", self._serve)
            runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
            await runner.setup()
            try:
                await web.TCPSite(runner, HOST, port).start()
            except OSError:
                await runner.cleanup()
                raise
        old, self._runner, self._port = self._runner, runner, port
        if old:
            await old.cleanup()

    async def _serve(self, request: web.Request) -> web.Response:
        body = "".join(_lines(self._snapshot(), self._started)).encode()
        return web.Response(body=body, headers={"Content-Type": "text/plain; version=0.0.4; charset=utf-8"})
