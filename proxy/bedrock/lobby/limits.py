"""Bounds on what one player can make the lobby do to the others. A rate is (per second, at once)."""

CHAT_LENGTH = 512
"""Characters of a message; the rest is cut. The game's chat box takes as many."""
CHATS = (1, 5)
"""Faster than anyone types."""

EMOTES = (1, 2)
"""An emote lasts longer than a second."""
SKIN_CHANGES = (0.1, 3)
"""A change of skin goes to every player, and takes a trip through the dressing room."""

SKIN_SIDE = 512
"""Pixels along a side of a skin or cape. The character creator's are 256, and the largest on sale 512."""
SKIN_ANIMATIONS = 3
"""The face, and the body at two sizes."""
SKIN_BYTES = 2 << 20
"""A skin's images and geometry together. The largest image is 1 MiB. Past a bound, a plain skin is shown."""

TICK = 0.1
"""Seconds between updates of other players. A client glides an entity to each new position."""
SKINS_PER_TICK = 2
"""Sent to one player, so that a form never waits behind a crowd's skins."""

RANGE = 96
"""Blocks from the spawn beyond which a player is put back. No honest client passes the walls."""
RESCUES = (1, 1)
"""Positions that were on their way when we put a player back must not put them back again."""
