"""The players' menus. Everything that a command does can be reached from here without typing."""

from collections.abc import Callable
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING

from engine.table import State
from forms import rules
from forms.screen import Icon, Text
from proxy.host import display, limits, reports, seating
from proxy.host.player import Entry, Player

if TYPE_CHECKING:
    from proxy.host.host import Host
    from proxy.host.room import Room


def _rooms(host: "Host") -> "list[Room]":
    return [host.rooms[name] for name in islice(host.config.tables, limits.LISTED_TABLES)]


def main(host: "Host", player: Player) -> None:
    t = player.t
    rooms = _rooms(host)
    room = host.room_of(player)
    entries = []
    if room and room.view(None):
        entries.append(Entry(t("menu.hand"), Icon.HAND, partial(hand, host, player, room)))
    if room and player.id in host.seats:
        entries += _start(host, player, room)
    else:
        join = t("menu.join-table", table=rooms[0].name) if len(rooms) == 1 else t("menu.join")
        entries += [
            Entry(join, Icon.TABLE, partial(choose, host, player, partial(seating.join, host, player))),
            Entry(
                t("menu.watch"),
                Icon.PLAYER,
                partial(choose, host, player, partial(seating.watch, host, player)),
            ),
        ]
    about = partial(_about, player, room) if room else partial(choose, host, player, partial(_about, player))
    entries.append(Entry(t("menu.rules"), Icon.INFO, about))
    if room:
        entries.append(_leave(host, player))
    entries.append(Entry(t("menu.stats"), Icon.TROPHY, partial(_statistics, host, player)))
    if host.is_admin(player):
        entries.append(Entry(t("menu.admin"), Icon.SETTINGS, partial(host.command, player, "menu")))
    shown = room or (rooms[0] if len(rooms) == 1 else None)
    player.menu(t("title.menu"), [reports.summary(shown, t)] if shown else [], entries)


def choose(host: "Host", player: Player, chosen: "Callable[[Room], None]") -> None:
    """Ask which table, unless there is only one."""
    rooms = _rooms(host)
    if len(rooms) == 1:
        chosen(rooms[0])
    else:
        entries = [
            Entry(reports.summary(room, player.t), Icon.TABLE, partial(chosen, room)) for room in rooms
        ]
        player.menu(player.t("title.tables"), entries=entries)


def hand(host: "Host", player: Player, room: "Room") -> None:
    """The book: the hand during a round, and the table between rounds."""
    if not display.show_hand(room, player):
        table(host, player, room)


def table(host: "Host", player: Player, room: "Room") -> None:
    t, settings = player.t, room.table.settings
    stay = Entry(t("menu.stay"), Icon.CLOCK, lambda: None)  # so that the first button is never Leave
    player.menu(
        t("title.table", table=room.name),
        [rules.goal(settings, t), reports.seated(room, t)],
        [*(_start(host, player, room) or [stay]), _leave(host, player)],
        notes=rules.describe(settings, t),
        kind=display.TABLE,
    )


def result(host: "Host", player: Player, room: "Room", lines: list[Text]) -> None:
    entries = []
    if player.id in host.seats:
        entries.append(Entry(player.t("menu.again"), Icon.START, partial(_again, host, player, room)))
    player.menu(player.t("title.result"), lines, [*entries, _leave(host, player)])


def _again(host: "Host", player: Player, room: "Room") -> None:
    """Everyone at the table may tap this; the first starts the game for all."""
    if room.table.state in (State.IDLE, State.RESULT):
        seating.start(host, player, room)


def _start(host: "Host", player: Player, room: "Room") -> list[Entry]:
    if room.table.state not in (State.IDLE, State.RESULT):
        return []
    return [Entry(player.t("menu.start"), Icon.START, partial(seating.start, host, player, room))]


def _leave(host: "Host", player: Player) -> Entry:
    key = "menu.leave" if player.id in host.seats else "menu.stop-watching"
    return Entry(player.t(key), Icon.LEAVE, partial(seating.leave, host, player))


def _about(player: Player, room: "Room") -> None:
    t = player.t
    player.menu(
        t("title.table", table=room.name), [*reports.status(room, t), (), *reports.all_rules(room, t)]
    )


def _statistics(host: "Host", player: Player) -> None:
    async def show() -> None:
        t, before = player.t, player.page
        lines = [*await host.archive.stats(player.id, player.name, t), (), *await host.archive.top(t)]
        if player.page is before:  # else a turn began meanwhile
            player.menu(t("title.stats"), lines)

    host.spawn(show(), player)
