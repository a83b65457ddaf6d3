"""What a Java client shows, worked out from the packets as minecraft-protocol read them."""

import json
from dataclasses import dataclass

from tests.support.process import PeerError

CHEST = 54
HOTBAR = 36
OFFHAND = 45


def text_of(component):
    if isinstance(component, str):
        return component
    own = component.get("text", component.get("translate", component.get("", "")))
    return own + "".join(map(text_of, component.get("extra", [])))


@dataclass(frozen=True)
class JavaItem:
    id: int
    kind: str
    """Not to be trusted in 26.2, whose item ids minecraft-protocol doesn't know."""
    count: int
    name: str
    lore: tuple[str, ...]
    glint: bool
    model: str | None
    components: str


def item_of(slot):
    if not slot["itemCount"]:
        return None
    parts = {part["type"]: part.get("data") for part in slot["components"]}
    return JavaItem(
        slot["itemId"],
        slot.get("kind"),
        slot["itemCount"],
        text_of(parts.get("custom_name", "")),
        tuple(map(text_of, parts.get("lore", []))),
        bool(parts.get("enchantment_glint_override")),
        parts.get("item_model"),
        json.dumps(parts, sort_keys=True),
    )


@dataclass
class Window:
    id: int
    title: str
    state: int = 0
    slots: dict[int, JavaItem] | None = None
    """None until the contents have come."""

    def find(self, name):
        return next((slot for slot, item in self.slots.items() if slot < CHEST and item.name == name), None)

    def names(self, slots):
        return [self.slots[slot].name for slot in slots if slot in self.slots]


class JavaSight:
    def __init__(self):
        self.window = None
        self.inventory = {}
        self.chats = []
        self.action_bars = []
        self.sounds = []
        self.signs = {}
        self.farewell = None
        self._seen = 0

    def catch_up(self, packets):
        while self._seen < len(packets):
            packet = packets[self._seen]
            self._seen += 1
            if handler := getattr(self, f"_on_{packet.name}", None):
                try:
                    handler(packet.fields)
                except (KeyError, TypeError) as error:
                    raise PeerError(f"cannot follow {packet}") from error
        return self

    def _on_open_window(self, fields):
        self.window = Window(fields["windowId"], text_of(fields["windowTitle"]))

    def _on_close_window(self, fields):
        self.window = None

    _on_start_configuration = _on_respawn = _on_close_window

    def _on_window_items(self, fields):
        slots = {index: item for index, item in enumerate(map(item_of, fields["items"])) if item}
        if fields["windowId"] == 0:
            self.inventory = slots
        elif self.window and fields["windowId"] == self.window.id:
            self.window.slots, self.window.state = slots, fields["stateId"]

    def _on_set_slot(self, fields):
        if fields["windowId"] == 0:
            _put(self.inventory, fields["slot"], fields["item"])
        elif self.window and fields["windowId"] == self.window.id:
            _put(self.window.slots, fields["slot"], fields["item"])

    def _on_set_player_inventory(self, fields):
        slot = fields["slotId"]
        in_window = slot + HOTBAR if slot < 9 else slot if slot < 36 else OFFHAND if slot == 40 else 44 - slot
        _put(self.inventory, in_window, fields["contents"])

    def _on_system_chat(self, fields):
        self.chats.append(text_of(fields["content"]))

    def _on_action_bar(self, fields):
        self.action_bars.append(text_of(fields["text"]))

    def _on_entity_sound_effect(self, fields):
        self.sounds.append(fields["sound"]["data"]["soundName"])

    def _on_tile_entity_data(self, fields):
        lines = fields["nbtData"]["front_text"]["messages"]
        lines = [json.loads(line) if isinstance(line, str) else line for line in lines]
        self.signs[tuple(fields["location"][axis] for axis in "xyz")] = "\n".join(map(text_of, lines))

    def _on_disconnect(self, fields):
        reason = fields["reason"]
        self.farewell = text_of(
            json.loads(reason) if isinstance(reason, str) and reason[:1] == "{" else reason
        )

    _on_kick_disconnect = _on_disconnect


def _put(slots, index, slot):
    slots.pop(index, None)
    if item := item_of(slot):
        slots[index] = item
