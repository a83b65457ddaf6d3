"""The players' commands."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING

from forms.screen import Text, Tone
from proxy.host import limits, menus, reports, seating
from proxy.host.commands import Caller, Command, Refusal, implied_room, in_game, named_room, table_parameter
from proxy.host.player import Player

if TYPE_CHECKING:
    from proxy.host.host import Host
    from proxy.host.room import Room


def _at_table(act: "Callable[[Host, Player, Room], None]") -> "Callable[[Host, Caller, str], None]":
    def run(host: "Host", player: Player, typed: str) -> None:
        if room := implied_room(host, player, typed):
            act(host, player, room)
        else:
            menus.choose(host, player, partial(act, host, player))

    return in_game(run)


def _say(caller: Caller, lines: Iterable[Text]) -> None:
    for line in lines:
        caller.say(line)


def _leave(host: "Host", player: Player, typed: str) -> None:
    if typed:
        raise Refusal(player, "command.admins-only")
    seating.leave(host, player)


def _hand(host: "Host", player: Player, _: str) -> None:
    room = host.room_of(player)
    if room is None:
        raise Refusal(player, "refused.not_seated")
    menus.hand(host, player, room)


def _status(host: "Host", caller: Caller, typed: str) -> None:
    if room := implied_room(host, caller, typed):
        _say(caller, reports.status(room, caller.t))
    else:
        rooms = islice(host.rooms.values(), limits.LISTED_TABLES)
        _say(caller, (reports.summary(room, caller.t) for room in rooms))


def _rules(host: "Host", caller: Caller, typed: str) -> None:
    room = named_room(host, caller, typed)
    _say(caller, [caller.t("rules.heading", Tone.GOLD, table=room.name), *reports.all_rules(room, caller.t)])


def _stats(host: "Host", player: Player, _: str) -> None:
    async def run() -> None:
        _say(player, await host.archive.stats(player.id, player.name, player.t))

    host.spawn(run(), player)


def _top(host: "Host", caller: Caller, _: str) -> None:
    async def run() -> None:
        _say(caller, await host.archive.top(caller.t))

    host.spawn(run(), caller)


def _help(host: "Host", caller: Caller, _: str) -> None:
    for command in host.commands.available(host.is_admin(caller)).values():
        parameters = (f"[{p.name}]" if p.optional else f"<{p.name}>" for p in command.parameters(host))
        usage = " ".join(("/uno", command.name, *parameters))
        caller.say(caller.t("help.line", usage=usage, help=caller.t(f"help.{command.name}", Tone.MUTED)))


COMMANDS = (
    Command("join", _at_table(seating.join), table_parameter),
    Command("leave", in_game(_leave)),
    Command("start", _at_table(seating.start), table_parameter),
    Command("hand", in_game(_hand)),
    Command("status", _status, table_parameter),
    Command("rules", _rules, table_parameter),
    Command("watch", _at_table(seating.watch), table_parameter),
    Command("stats", in_game(_stats)),
    Command("top", _top),
    Command("help", _help),
)
