"""`/uno menu`: a table's CPUs, preset, timers and signs, without typing."""

from collections.abc import Iterable, Mapping
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING, get_args

from config.schema import SignKind
from engine.settings import PRESETS, Difficulty, Settings
from engine.table import State
from forms.screen import Icon, Span, Text, Tone
from proxy.host import admin_actions as actions
from proxy.host import limits, reports
from proxy.host.admin_config import reload, require_admin
from proxy.host.commands import Refusal
from proxy.host.player import Entry, Player

if TYPE_CHECKING:
    from proxy.host.host import Host

_TURN_SECONDS = (10, 15, 20, 30, 45, 60, 90, 120)
_SHORT_SECONDS = (5, 10, 15, 20, 30, 60)
_TIMERS = {
    "turn-seconds": _TURN_SECONDS,
    "color-seconds": _SHORT_SECONDS,
    "challenge-seconds": _SHORT_SECONDS,
    "drawn-card-seconds": _SHORT_SECONDS,
}


def choose_table(host: "Host", player: Player) -> None:
    entries = [
        Entry(reports.summary(host.rooms[name], player.t), Icon.TABLE, TableMenu(host, player, name).show)
        for name in islice(host.config.tables, limits.LISTED_TABLES)
    ]
    player.menu(player.t("title.tables"), entries=entries)


class TableMenu:
    """Each screen shows the settings as they are when it opens, and each choice is saved at once."""

    def __init__(self, host: "Host", player: Player, name: str) -> None:
        self._host = host
        self._player = player
        self._name = name

    def show(self) -> None:
        host, player, t = self._host, self._player, self._player.t
        settings = self._settings()
        room, cpu, timer = host.rooms[self._name], settings.cpu, settings.turn_timer
        clock = t("admin.seconds", seconds=timer.turn_seconds) if timer.enabled else t("admin.no-limit")
        entries = [
            Entry(t("admin.cpus", value=self._cpus(settings)), Icon.PLAYER, self._count),
            Entry(
                t("admin.difficulty", value=t(f"level.{cpu.difficulty}")), Icon.CHALLENGE, self._difficulty
            ),
            Entry(t("admin.preset", value=settings.rules.preset), Icon.INFO, self._preset),
            Entry(t("admin.timers", value=clock), Icon.CLOCK, self._timers),
        ]
        if not player.identity.in_lobby:
            entries.append(Entry(t("admin.signs"), Icon.TABLE, self._signs))
        if room.table.state in (State.COUNTDOWN, State.PLAYING):
            entries.append(Entry(t("admin.stop"), Icon.LEAVE, partial(actions.stop, host, player, room)))
        entries.append(Entry(t("admin.reload"), Icon.SORT, partial(reload, host, player)))
        if len(host.config.tables) > 1:
            entries.append(
                Entry(t("admin.delete"), Icon.CLOSE, partial(actions.ask_to_delete, host, player, room))
            )
        player.menu(t("admin.title", table=self._name), [t("admin.next-game")], entries)

    def _settings(self) -> Settings:
        require_admin(self._host, self._player)
        if self._name not in self._host.config.tables:
            raise Refusal(self._player, "table.closed", table=self._name)
        return self._host.config.tables[self._name].settings

    def _cpus(self, settings: Settings) -> Text:
        if not settings.cpu.enabled:
            return self._player.t("admin.no-cpus")
        if settings.cpu.count is None:
            return self._player.t("admin.fill", count=settings.cpu.fill_to)
        return (Span(str(settings.cpu.count)),)

    def _count(self) -> None:
        settings = self._settings()
        on = {} if settings.cpu.enabled else {"cpu.enabled": True}
        changes: list[Mapping[str, object]] = [{**on, "cpu.count": None}, {"cpu.enabled": False}]
        changes += ({**on, "cpu.count": count} for count in range(1, settings.game.max_players))
        options = ((self._cpus(settings.override(values)), values) for values in changes)
        self._offer(self._player.t("admin.cpus", value=self._cpus(settings)), Icon.PLAYER, options)

    def _difficulty(self) -> None:
        t = self._player.t
        options = ((t(f"level.{level}"), {"cpu.difficulty": level}) for level in get_args(Difficulty))
        now = t(f"level.{self._settings().cpu.difficulty}")
        self._offer(t("admin.difficulty", value=now), Icon.CHALLENGE, options)

    def _preset(self) -> None:
        t = self._player.t
        options = ((t(f"admin.preset-{preset}"), {"rules.preset": preset}) for preset in PRESETS)
        self._offer(t("admin.preset", value=self._settings().rules.preset), Icon.INFO, options)

    def _timers(self) -> None:
        t, timers = self._player.t, self._settings().as_dict()["turn-timer"]
        entries = [
            Entry(self._timer_label(key), Icon.CLOCK, partial(self._seconds, key))
            for key in (_TIMERS if timers["enabled"] else ())
        ]
        switch = t("admin.timers-off" if timers["enabled"] else "admin.timers-on")
        flipped = {"turn-timer.enabled": not timers["enabled"]}
        self._submenu([], [*entries, Entry(switch, Icon.SETTINGS, partial(self._save, flipped))])

    def _timer_label(self, key: str) -> Text:
        t = self._player.t
        return t(
            f"admin.{key}", value=t("admin.seconds", seconds=self._settings().as_dict()["turn-timer"][key])
        )

    def _seconds(self, key: str) -> None:
        t = self._player.t
        options = ((t("admin.seconds", seconds=n), {f"turn-timer.{key}": n}) for n in _TIMERS[key])
        self._offer(self._timer_label(key), Icon.CLOCK, options)

    def _signs(self) -> None:
        host, player, t = self._host, self._player, self._player.t
        ask = partial(actions.ask_for_sign, host, player)
        entries = [
            Entry(
                t(f"sign.{kind}"),
                Icon.TABLE,
                partial(ask, partial(actions.set_sign, host, player, self._name, kind)),
            )
            for kind in get_args(SignKind)
        ]
        release = partial(ask, partial(actions.delete_sign, host, player))
        self._submenu(
            [t("admin.choose-sign")], [*entries, Entry(t("admin.release-sign"), Icon.CLOSE, release)]
        )

    def _offer(self, now: Text, icon: Icon, options: Iterable[tuple[Text, Mapping[str, object]]]) -> None:
        self._submenu([now], [Entry(label, icon, partial(self._save, values)) for label, values in options])

    def _submenu(self, lines: list[Text], entries: list[Entry]) -> None:
        t = self._player.t
        back = Entry(t("admin.back", Tone.MUTED), Icon.PREVIOUS, self.show)
        self._player.menu(t("admin.title", table=self._name), lines, [*entries, back])

    def _save(self, values: Mapping[str, object]) -> None:
        def reopen() -> None:
            if self._player.page is None:  # Else their turn has begun meanwhile.
                self.show()

        actions.set_keys(self._host, self._player, self._name, values, reopen)
