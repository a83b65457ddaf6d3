"""NetherNet and RakNet behind one `Link`, in both directions.

link       The interface: messages each way, close, back-pressure.
listener   One port number for both: TCP signalling, and all incoming UDP.
dial       Outgoing connections, and status probes.
status     The server-list entry.
limits     Every bound, with its reason.
raknet/    RakNet 11 without I/O, and its asyncio shell.
nethernet/ WebRTC data channels with HTTP signalling.
"""
