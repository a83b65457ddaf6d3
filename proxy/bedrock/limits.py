"""Every bound that the Bedrock door puts on a peer, each above what real clients and servers need."""

MIB = 1 << 20

CLIENT_BATCH_BYTES = 8 * MIB
"""Inflated size of a player's batch. The largest is a Login or skin change: about 2 MiB with a persona skin.
PocketMine allows as much."""

SERVER_BATCH_BYTES = 64 * MIB
"""Inflated size of a server's batch. Servers with many add-ons send registries of over 16 MiB at once."""

CLIENT_BATCH_PACKETS = 1024
"""Packets in a player's batch. gophertunnel allows 812."""
