"""Every bound that the Bedrock door puts on a peer, each above what real clients and servers need."""

MIB = 1 << 20

CLIENT_BATCH_BYTES = 8 * MIB
"""Inflated size of a player's batch. The largest is a Login or skin change: about 2 MiB with a persona skin.
PocketMine allows as much."""

SERVER_BATCH_BYTES = 64 * MIB
"""Inflated size of a server's batch. Servers with many add-ons send registries of over 16 MiB at once."""

CLIENT_BATCH_PACKETS = 1024
"""Packets in a player's batch. gophertunnel allows 812."""

SERVER_BATCH_PACKETS = 1 << 17
"""Packets in a server's batch. A tick of a crowded world has a few thousand."""

CLIENT_BYTES = (MIB, 2 * CLIENT_BATCH_BYTES)
"""Bytes from a player, inflated or as sent: per second, and in a burst. Play takes under 10 KB a second."""

CLIENT_PACKETS = (1000, 10_000)
"""Packets from a player: per second, and in a burst. Play takes 20 to 100; a burst is a minute's backlog."""

INLINE_INFLATE_BYTES = MIB
"""A batch that inflates to more is inflated on a thread, so that it holds up only its own player."""

INLINE_COMPRESS_BYTES = MIB // 4
"""The same for compressing, which is about four times slower."""

LOGIN_SECONDS = 30.0
"""From connecting to a proven login. WaterdogPE allows 10; a large skin on a poor line needs more."""

LOGINS_PER_ADDRESS = (64, 30.0)
"""So many, in so many seconds: a classroom may rejoin at once. WaterdogPE allows two a second."""

PENDING_LOGINS = 256
"""Connections that have not finished logging in. Past this the oldest goes, so idlers lock nobody out."""

PENDING_LOGIN_BYTES = 64 * MIB
"""Their inflated Logins together: 8 KB on the wire can be 8 MiB here. Past this the largest goes."""

SIGN_IN_BYTES = 64 * 1024
"""The Login's sign-in JSON. With the legacy chain it is about 5 KB."""

CLIENT_DATA_VALUES = 20_000
"""JSON values in the client data. A persona skin has a few hundred; millions would take 100 MB to parse."""

NAME_CHARACTERS = 32
"""A player's name. The game allows 16."""

CLOCK_SKEW_SECONDS = 60
"""How far our clock may be from Microsoft's. gophertunnel and PocketMine allow as much."""

KEY_DOCUMENT_BYTES = MIB
"""An answer from the sign-in service. Its key set is about 10 KB."""

UPSTREAM_LOGIN_SECONDS = 20.0
"""From dialling the upstream to its verdict on the login."""

PROBES = (0.5, 4)
"""NetworkSettings probes for protocols that neither we nor the upstream name: per second, and in a burst."""

PROBED_PROTOCOLS = 32
"""Answers to such probes that are remembered."""
