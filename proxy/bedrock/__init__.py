"""The Bedrock door.

A player's bytes cross these modules in this order:

    door        listens, and gives each new link a session
    session     one player, from the first packet to the last
    channel     batches over a link: framing, compression (`batch`) and encryption (`cipher`)
    login       the server's half of the login, as a state machine; `tokens` and `keys` prove who it is
    relay       carries batches both ways, through `filters/`, with bounded queues
    upstream    what the relay sees of a server: `lobby/` in this process, or `remote` over the network

Towards a real server, `remote` finds its transport and settings, `forwarding` restates the player's identity,
and `client` logs in. `versions` lists the protocols whose layouts `packets/` declares, and `limits` every bound.
"""
