"""What players can read about tables, as lines for chat or for a screen."""

from typing import TYPE_CHECKING

from forms import rules
from forms.hand import action_bar
from forms.screen import Span, Text, Tone
from forms.text import Translator, join
from proxy.host.signs import occupancy

if TYPE_CHECKING:
    from proxy.host.room import Room


def summary(room: "Room", t: Translator) -> Text:
    taken, seats, state = occupancy(room)
    return t("status.summary", table=room.name, taken=taken, seats=seats, state=t(f"state.{state}"))


def seated(room: "Room", t: Translator) -> Text:
    names = room.namer(t)
    everyone = [(Span(names(player)),) for player in (*room.table.players, *room.table.cpus)]
    return t("status.players", names=join(everyone, t.plain("list.separator")) or t("status.nobody"))


def status(room: "Room", t: Translator) -> list[Text]:
    settings = room.table.settings
    lines = [summary(room, t), seated(room, t)]
    if view := room.view(None):
        names = room.namer(t)
        counts = (t("hand.seat", name=names(s.player), count=s.cards) for s in view.seats if not s.left)
        lines += action_bar(view, t, names, room.now(), ""), join(counts)
    lines += t("status.preset", Tone.MUTED, preset=settings.rules.preset), rules.cpus(settings.cpu, t)
    return lines


def all_rules(room: "Room", t: Translator) -> list[Text]:
    return [rules.goal(room.table.settings, t), *rules.describe(room.table.settings, t)]
