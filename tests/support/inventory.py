"""Items, as a client or a server holds them."""

from dataclasses import dataclass, field

WINDOW_NAMES = {0: "inventory", 119: "offhand", 120: "armour", 124: "ui"}
WINDOW_SIZES = {"inventory": 36, "offhand": 1, "armour": 4}


@dataclass(frozen=True)
class Item:
    name: str
    count: int
    nbt: dict = field(default_factory=dict)
    stack_id: int = field(default=0, compare=False)
    fields: dict | None = field(default=None, compare=False, repr=False)
    """The peer's own form of it, ready to be sent back in a packet."""
