"""`uno-proxy simulate`: CPUs against each other."""

import json
from typing import Annotated

import typer
from rich.console import Console
from rich.progress import track
from rich.table import Table

from engine.cpu import simulate as simulation
from engine.cpu.levels import LEVELS
from engine.settings import MAX_SEATS, MIN_SEATS


def simulate(
    levels: Annotated[
        list[str], typer.Argument(metavar="LEVEL LEVEL...", help=f"One for each seat: {', '.join(LEVELS)}.")
    ],
    games: Annotated[int, typer.Option(min=1, metavar="N", help="How many games to play.")] = 2000,
    seed: Annotated[int, typer.Option(metavar="S", help="The same seed plays the same games.")] = 0,
    as_json: Annotated[bool, typer.Option("--json", help="Print the counts of wins as JSON.")] = False,
) -> None:
    """Play CPUs against each other under the crossplay rules, with seats rotated."""
    levels = [level.lower() for level in levels]
    for level in levels:
        if level not in LEVELS:
            raise typer.BadParameter(f"{level!r} is not a level; choose from {', '.join(LEVELS)}")
    if not MIN_SEATS <= len(levels) <= MAX_SEATS:
        raise typer.BadParameter(f"name {MIN_SEATS} to {MAX_SEATS} levels, one for each seat")

    wins = [0] * len(levels)
    played = simulation.simulate([LEVELS[level] for level in levels], games, seed)
    errors = Console(stderr=True)
    for game in track(
        played, "Playing", games, console=errors, transient=True, disable=not errors.is_terminal
    ):
        wins[game.winner] += 1

    if as_json:
        typer.echo(json.dumps({"games": games, "wins": wins}))
        return
    table = Table("Level", "Wins", "Win rate", "95% interval", caption=f"{games:,} games, seed {seed}")
    for level, count in zip(levels, wins, strict=True):
        low, high = simulation.interval(count, games)
        table.add_row(level, f"{count:,}", f"{count / games:.1%}", f"{low:.1%} to {high:.1%}")
    Console().print(table)
