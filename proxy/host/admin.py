"""The admins' commands, in the game and on the console.

Where a player would tap a sign or a form, the console takes the rest of the line instead.
"""

import re
from functools import partial
from typing import TYPE_CHECKING, cast

from config import ConfigError, edit
from config.reading import spelled
from config.schema import SignKind
from config.sections import flatten
from config.values import fold
from forms.screen import Span, Tone
from proxy import seam
from proxy.host import admin_actions as actions
from proxy.host import admin_menu, seating
from proxy.host.admin_config import done, reload
from proxy.host.commands import Caller, Command, Refusal, implied_room, named_room, table_parameter, unquote
from proxy.host.player import Player

if TYPE_CHECKING:
    from proxy.host.host import Host

_SIGN_KINDS = ("join", "start", "leave", "delete")
_PLACE = re.compile(r"(?:^|\s)([-+]?\d{1,9})\s+([-+]?\d{1,9})\s+([-+]?\d{1,9})(?:\s+([^\d\s-]\S*))?$")
_MENU_KEYS = ("cpu.enabled", "cpu.fill-to", "cpu.count", "cpu.difficulty", "rules.preset", "turn-timer.")


def _create(host: "Host", caller: Caller, typed: str) -> None:
    if not typed:
        raise Refusal(caller, "admin.usage", usage="createtable <name>")
    actions.create_table(host, caller, typed)


def _delete(host: "Host", caller: Caller, typed: str) -> None:
    name, _, last = typed.rpartition(" ")
    if not typed:
        raise Refusal(caller, "admin.usage", usage="deletetable <table>")
    if name and fold(last) == "confirm" and not host.config.find_table(typed):
        actions.delete_table(host, caller, named_room(host, caller, unquote(name)).name)
    else:
        actions.ask_to_delete(host, caller, named_room(host, caller, typed))


def _set_sign(host: "Host", caller: Caller, typed: str) -> None:
    word, _, rest = typed.partition(" ")
    kind = spelled(word, _SIGN_KINDS)
    numbers = None if host.config.find_table(rest) else _PLACE.search(rest)
    if kind is None or not (numbers or isinstance(caller, Player)):
        place = "" if isinstance(caller, Player) else " <x> <y> <z> [dimension]"
        raise Refusal(caller, "admin.usage", usage=f"setsign <{'|'.join(_SIGN_KINDS)}> [table]{place}")
    if kind == "delete":
        act = partial(actions.delete_sign, host, caller)
    else:
        room = named_room(host, caller, unquote(rest[: numbers.start()] if numbers else rest))
        act = partial(actions.set_sign, host, caller, room.name, cast(SignKind, kind))
    if numbers:
        act(seam.Place(numbers[4] or "overworld", int(numbers[1]), int(numbers[2]), int(numbers[3])))
    elif isinstance(caller, Player):
        actions.ask_for_sign(host, caller, act)


def _stop(host: "Host", caller: Caller, typed: str) -> None:
    # A table that a reload removed is still here while its last game runs.
    actions.stop(host, caller, host.rooms.get(typed) or named_room(host, caller, typed))


def _leave(host: "Host", caller: Caller, typed: str) -> None:
    if not typed:
        if not isinstance(caller, Player):
            raise Refusal(caller, "admin.usage", usage="leave <player>")
        seating.leave(host, caller)
        return
    shown = {player_id: room.names[player_id] for player_id, room in host.seats.items()}
    own = {player_id: host.players[player_id].name for player_id in shown if player_id in host.players}
    found = [i for i in shown if fold(typed) in (i, fold(shown[i]), fold(own.get(i, i)))]
    if not found:
        raise Refusal(caller, "admin.not-seated", name=typed)
    if len(found) > 1:
        raise Refusal(caller, "admin.which-player", name=typed, ids=", ".join(found))
    room = host.seats[found[0]]
    room.leave(found[0])
    if (player := host.players.get(found[0])) and player is not caller:
        player.say(player.t("admin.you-were-removed", Tone.RED, table=room.name))
    done(host, caller, "admin.removed", name=shown[found[0]], table=room.name)


def _menu(host: "Host", caller: Caller, typed: str) -> None:
    words = typed.rsplit(None, 2)
    if len(words) > 1 and "." in words[-2] and not host.config.find_table(typed):
        *name, key, value = words
        _set(host, caller, named_room(host, caller, unquote("".join(name))).name, key.rstrip(":"), value)
    elif not isinstance(caller, Player):
        table = host.config.tables[named_room(host, caller, typed).name]
        for key, setting in flatten(table.settings.as_dict()):
            if key.startswith(_MENU_KEYS):
                caller.say((Span(f"{key}: {actions.as_written(setting)}"),))
        caller.say(caller.t("admin.how-to-set", table=table.name))
    elif (room := implied_room(host, caller, typed)) and (typed or len(host.config.tables) == 1):
        admin_menu.TableMenu(host, caller, room.name).show()
    else:
        admin_menu.choose_table(host, caller)


def _set(host: "Host", caller: Caller, table: str, typed_key: str, typed_value: str) -> None:
    try:
        values = edit.typed_setting(typed_key, typed_value)
    except ConfigError as error:
        raise Refusal(caller, "admin.bad-setting", key=typed_key, why=error.problems[0].message) from None
    actions.set_keys(host, caller, table, values)


def _name_parameter(host: "Host") -> tuple[seam.Parameter, ...]:
    return (seam.Parameter("name", (), optional=False),)


def _delete_parameter(host: "Host") -> tuple[seam.Parameter, ...]:
    return (seam.Parameter("table", table_parameter(host)[0].options, optional=False),)


def _sign_parameters(host: "Host") -> tuple[seam.Parameter, ...]:
    return seam.Parameter("kind", _SIGN_KINDS, optional=False), *table_parameter(host)


def _player_parameter(host: "Host") -> tuple[seam.Parameter, ...]:
    return (seam.Parameter("player", (), optional=True),)


COMMANDS = (
    Command("menu", _menu, table_parameter, admin=True),
    Command("createtable", _create, _name_parameter, admin=True),
    Command("deletetable", _delete, _delete_parameter, admin=True),
    Command("setsign", _set_sign, _sign_parameters, admin=True),
    Command("stop", _stop, table_parameter, admin=True),
    Command("leave", _leave, _player_parameter, admin=True),
    Command("reload", lambda host, caller, _: reload(host, caller), admin=True),
)
