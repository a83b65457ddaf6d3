"""What an admin can do to a table, whether by command or by menu."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import TYPE_CHECKING

from config import Config, SignPlace, edit
from config.limits import MAX_TABLE_NAME
from config.schema import SignKind
from config.values import table_name
from engine.table import State
from forms.screen import Icon, Tone
from proxy import seam
from proxy.host.admin_config import change, done, require_admin
from proxy.host.commands import Caller, Refusal
from proxy.host.player import Entry, Player

if TYPE_CHECKING:
    from proxy.host.host import Host
    from proxy.host.room import Room

PICK_SECONDS = 60
"""How long `setsign` waits for its tap. Without an end, a forgotten one would claim some later block."""


def create_table(host: "Host", caller: Caller, typed: str) -> None:
    try:
        name = table_name(typed)
    except ValueError:
        raise Refusal(caller, "admin.bad-name", length=MAX_TABLE_NAME) from None
    if table := host.config.find_table(name):
        raise Refusal(caller, "admin.exists", table=table.name)
    step = partial(edit.create_table, name=name)
    change(host, caller, step, lambda _: done(host, caller, "admin.created", table=name))


def ask_to_delete(host: "Host", caller: Caller, room: "Room") -> None:
    if len(host.config.tables) == 1:
        raise Refusal(caller, "admin.last-table")
    t = caller.t
    question = t("admin.delete-question", table=room.name, count=len(room.table.players))
    if isinstance(caller, Player):
        keep = Entry(t("admin.keep"), Icon.TABLE, lambda: None)  # First, so that a stray tap is harmless.
        delete = Entry(
            t("admin.delete", Tone.RED), Icon.CLOSE, partial(delete_table, host, caller, room.name)
        )
        caller.menu(t("title.table", table=room.name), [question], [keep, delete])
    else:
        caller.say(question)
        caller.say(t("admin.delete-confirm", table=room.name))


def delete_table(host: "Host", caller: Caller, name: str) -> None:
    def then(_: Config) -> None:
        if room := host.rooms.get(name):  # A table that has left the file lasts until its game ends.
            room.stop()
            room.close("table.closed")
            host.changed(room)
        done(host, caller, "admin.deleted", table=name)

    change(host, caller, partial(edit.delete_table, name=name), then)


def stop(host: "Host", caller: Caller, room: "Room") -> None:
    require_admin(host, caller)
    if room.table.state not in (State.COUNTDOWN, State.PLAYING):
        raise Refusal(caller, "admin.not-running", table=room.name)
    room.stop()
    done(host, caller, "admin.stopped", table=room.name)


def set_keys(
    host: "Host",
    caller: Caller,
    name: str,
    values: Mapping[str, object],
    after: Callable[[], None] | None = None,
) -> None:
    def then(_: Config) -> None:
        changes = ", ".join(f"{key}: {as_written(value)}" for key, value in values.items())
        done(host, caller, "admin.set", table=name, changes=changes)
        if after:
            after()

    change(host, caller, partial(edit.set_keys, name=name, values=values), then)


def as_written(value: object) -> str:
    return "null" if value is None else str(value).lower()


def set_sign(host: "Host", caller: Caller, name: str, kind: SignKind, place: seam.Place) -> None:
    def then(_: Config) -> None:
        done(host, caller, "admin.sign-set", table=name, sign=caller.t(f"sign.{kind}"), place=_shown(place))

    change(host, caller, partial(edit.set_sign, name=name, kind=kind, place=_checked(caller, place)), then)


def delete_sign(host: "Host", caller: Caller, place: seam.Place) -> None:
    sign = _checked(caller, place)
    tables = host.config.tables.values()
    if not any(sign in places for table in tables for places in table.signs.by_kind().values()):
        raise Refusal(caller, "admin.not-our-sign", place=_shown(place))
    step = partial(edit.delete_sign, place=sign)
    change(host, caller, step, lambda _: done(host, caller, "admin.sign-deleted", place=_shown(place)))


def ask_for_sign(host: "Host", player: Player, tapped: Callable[[seam.Place], None]) -> None:
    require_admin(host, player)
    if player.identity.in_lobby:
        raise Refusal(player, "admin.lobby-signs")

    def give_up() -> None:
        if player.picked is tapped:
            player.pick_block(None)
            player.say(player.t("admin.tap-expired", Tone.MUTED))

    player.pick_block(tapped)
    player.say(player.t("admin.tap-sign", Tone.GOLD, seconds=PICK_SECONDS))
    host.clock.call_at(host.clock.time() + PICK_SECONDS, give_up)


def _checked(caller: Caller, place: seam.Place) -> SignPlace:
    try:
        return SignPlace(x=place.x, y=place.y, z=place.z, dimension=place.dimension)
    except ValueError:
        raise Refusal(caller, "admin.bad-place", place=_shown(place)) from None


def _shown(place: seam.Place) -> str:
    return f"{place.x} {place.y} {place.z} ({place.dimension})"
