"""The machinery of `/uno`: who is asking, which subcommands they have, and which table they mean."""

import difflib
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeAlias

from forms.screen import Text, Tone
from forms.text import Translator
from proxy import seam
from proxy.host import limits
from proxy.host.player import Player

if TYPE_CHECKING:
    from proxy.host.host import Host
    from proxy.host.room import Room


@dataclass(frozen=True)
class Console:
    """Whoever types at the server's terminal. They are an admin."""

    t: Translator
    say: Callable[[Text], None]


Caller: TypeAlias = Player | Console


class Refusal(Exception):
    """Raise it from a command or a menu entry, and the caller reads the text."""

    def __init__(self, caller: Caller, key: str, /, **values: object) -> None:
        self.text = caller.t(key, Tone.RED, **values)


def no_parameters(host: "Host") -> tuple[seam.Parameter, ...]:
    return ()


def table_parameter(host: "Host") -> tuple[seam.Parameter, ...]:
    return (seam.Parameter("table", tuple(host.config.tables)[: limits.LISTED_TABLES], optional=True),)


@dataclass(frozen=True)
class Command:
    name: str
    run: Callable[["Host", Caller, str], None]
    """Gets the rest of the line."""
    parameters: Callable[["Host"], tuple[seam.Parameter, ...]] = no_parameters
    admin: bool = False
    """For admins alone. It takes the place of a players' command of the same name."""


def in_game(run: Callable[["Host", Player, str], None]) -> Callable[["Host", Caller, str], None]:
    """For a command that makes no sense on the console."""

    def checked(host: "Host", caller: Caller, rest: str) -> None:
        if isinstance(caller, Console):
            raise Refusal(caller, "command.players-only")
        run(host, caller, rest)

    return checked


class CommandSet:
    def __init__(self, commands: Sequence[Command]) -> None:
        self._players = {command.name: command for command in commands if not command.admin}
        self._admins = self._players | {command.name: command for command in commands if command.admin}

    def available(self, admin: bool) -> Mapping[str, Command]:
        return self._admins if admin else self._players

    def offer(self, host: "Host", admin: bool) -> tuple[seam.Subcommand, ...]:
        return tuple(seam.Subcommand(c.name, c.parameters(host)) for c in self.available(admin).values())

    def run(self, host: "Host", caller: Caller, line: str) -> None:
        """`line` follows `/uno`, and is not blank."""
        word, *rest = line[: limits.COMMAND_LENGTH].split(None, 1)
        name = unicodedata.normalize("NFKC", word).lower()
        available = self.available(host.is_admin(caller))
        if name in available:
            available[name].run(host, caller, unquote("".join(rest)))
        elif name in self._admins:
            raise Refusal(caller, "command.admins-only")
        else:
            guess = difflib.get_close_matches(name, available, n=1)
            if guess:
                raise Refusal(caller, "command.did-you-mean", word=word, guess=guess[0])
            raise Refusal(caller, "command.unknown", word=word, commands=", ".join(available))


def unquote(text: str) -> str:
    """Clients put quotes round a completed value that has spaces or is not ASCII."""
    text = text.strip()
    return text[1:-1] if len(text) > 1 and text[0] == text[-1] == '"' and '"' not in text[1:-1] else text


def table_names(names: Iterable[str]) -> str:
    return ", ".join(list(names)[: limits.LISTED_TABLES])


def implied_room(host: "Host", caller: Caller, typed: str) -> "Room | None":
    """The table named; else the caller's own; else the only one. None if they must choose."""
    if typed:
        table = host.config.tables.get(typed) or host.config.find_table(typed)
        if table is None:
            raise Refusal(
                caller, "command.no-such-table", table=typed, tables=table_names(host.config.tables)
            )
        return host.rooms[table.name]
    if isinstance(caller, Player) and (room := host.room_of(caller)):
        return room
    return host.rooms[next(iter(host.config.tables))] if len(host.config.tables) == 1 else None


def named_room(host: "Host", caller: Caller, typed: str) -> "Room":
    """As `implied_room`, but a caller who must choose is told the names."""
    room = implied_room(host, caller, typed)
    if room is None:
        raise Refusal(caller, "command.which-table", tables=table_names(host.config.tables))
    return room
