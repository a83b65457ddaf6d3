"""Every bound that the transports set, with its reason."""

KB = 1024
MB = 1024 * KB

HIGH_WATER = 256 * KB
"""A relay pauses the other side once a link has this much queued; moves wait behind all of it."""
LOW_WATER = 64 * KB
"""`on_drained` comes here, early enough that the line never runs dry."""
QUEUED_BYTES = 32 * MB
"""A peer that lets this much pile up is dropped. It holds two of the largest batches."""
LINGER = 3.0
"""Seconds that a closing link may take to deliver its last messages."""
STATUS_TEXT = 64
"""Bytes of a name in a pong. The server list shows less, and the reply to a ping must stay small."""
