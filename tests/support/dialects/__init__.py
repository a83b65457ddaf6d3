"""How each peer spells what a player does and sees.

Both modules have the same functions. Those that make a packet return its name and fields. An `item` is the
peer's own fields for it, or None for an empty hand.
"""

from tests.support.dialects import go, node

DIALECTS = {"go": go, "node": node}
