"""What a player can ask for at a table, whether by command, menu, sign or hotbar."""

from typing import TYPE_CHECKING

from engine.table import State
from forms.screen import Tone
from proxy.host import display
from proxy.host.commands import Refusal
from proxy.host.player import Player

if TYPE_CHECKING:
    from proxy.host.host import Host
    from proxy.host.room import Room


def _still_there(host: "Host", player: Player, room: "Room") -> None:
    """A menu can outlive a table that it lists."""
    if room.name not in host.config.tables or host.rooms[room.name] is not room:
        raise Refusal(player, "table.closed", table=room.name)


def join(host: "Host", player: Player, room: "Room") -> None:
    """Sit down, moving from another table unless that would forfeit a game."""
    _still_there(host, player, room)
    old = host.seats.get(player.id)
    if old and old is not room and old.table.state is State.PLAYING and player.id not in old.table.waiting:
        raise Refusal(player, "table.leave-first", table=old.name)
    room.join(player)
    if old and host.seats.get(player.id) is not old:
        old.leave(player.id)


def start(host: "Host", player: Player, room: "Room") -> None:
    _still_there(host, player, room)
    before = room.table.state
    room.start(player)
    if host.room_of(player) is not room and room.table.state is not before:
        player.say(player.t("table.started", table=room.name))


def leave(host: "Host", player: Player) -> None:
    if room := host.seats.get(player.id):
        room.leave(player.id)
    elif room := player.watching:
        host.unwatch(player)
        player.say(player.t("watch.stopped", Tone.MUTED, table=room.name))
    else:
        raise Refusal(player, "refused.not_seated")


def watch(host: "Host", player: Player, room: "Room") -> None:
    _still_there(host, player, room)
    if seat := host.seats.get(player.id):
        raise Refusal(player, "table.leave-first", table=seat.name)
    host.unwatch(player)
    player.watching = room
    room.watchers[player] = None
    player.say(player.t("watch.started", table=room.name))
    display.show_hand(room, player)
