"""Bedrock packets as a peer read them, with or without a connection."""

import base64

from scripts.install_peers import PEERS
from tests.support.process import TIMEOUT, Process, need, peer_path

GO_PROTOCOLS = {2193: "", 2169: "-2169"}
"""The suffix of the programs built against each gophertunnel."""
DISCONNECT = 5


def _spelling(name):
    """One spelling for gophertunnel's and bedrock-protocol's names of a packet."""
    name = name.replace("_", "").lower()
    return name.replace("actor", "entity").replace("initialised", "initialized").replace("updated", "update")


class Packet:
    """`raw` includes the header. `name` and `fields` are the peer's own. `error` says why it didn't decode
    exactly, and is None when it did."""

    def __init__(self, report, codec, sender):
        self.id = report["id"]
        self.name = report["name"]
        self.raw = base64.b64decode(report["raw"])
        self.error = report.get("error")
        self._report, self._codec, self._sender = report, codec, sender

    @property
    def fields(self):
        if "fields" not in self._report:
            self._report = self._codec.call(
                "decode", raw=self.raw, sender=self._sender, shield=self._report["shield"]
            )
        return self._report["fields"]

    def __repr__(self):
        detail = self.error or self._report.get("fields", f"{len(self.raw)} bytes")
        return f"{self.name} {detail!s:.200}"


class Codec(Process):
    """One of the Bedrock peers, as a process. Any of them can decode and encode packets."""

    def __init__(self, peer, protocol, *, program="player", on_event=None):
        self.peer, self.protocol = peer, protocol
        if peer == "node":
            argv = [need("node"), PEERS / "node" / "main.js", str(protocol)]
        elif peer == "go" and protocol in GO_PROTOCOLS:
            argv = [peer_path(program + GO_PROTOCOLS[protocol])]
        else:
            raise ValueError(f"no peer {peer!r} speaks protocol {protocol}")
        super().__init__(argv, on_event=on_event)
        self._ids = {_spelling(name): number for name, number in self.call("names").items()}

    def packet_id(self, name):
        """An unknown name is an error, so that a typo can't pass for a packet that never came."""
        return name if isinstance(name, int) else self._ids[_spelling(name)]

    def decode(self, raw, sender="server", *, shield=0):
        """Fails unless the packet decodes with nothing left over. `shield` is that item's runtime id."""
        __tracebackhide__ = True
        packet = Packet(self.call("decode", raw=raw, sender=sender, shield=shield or 0x7FFF), self, sender)
        assert packet.error is None, f"{self.peer} {self.protocol}: {packet!r}: {packet.raw[:300].hex()}"
        return packet

    def encode(self, name, fields=None, *, shield=0):
        """Fields that are left out are zero."""
        return base64.b64decode(self.call("encode", name=name, fields=fields or {}, shield=shield or 0x7FFF))


class Connection:
    """One end of a connection, with every packet that it received (`packets`) and `sent`."""

    def __init__(self, key, side):
        self.process = None
        self.packets = []
        self.sent = []
        self.identity = None
        """At a server, what the Login carried: name, xuid, uuid and client_data."""
        self.spawned = False
        self.closed = None
        """The peer's own account of why the connection ended."""
        self._key, self._side = key, side

    def take(self, event):
        match event["event"]:
            case "packet" if event["sent"]:
                self.sent.append(Packet(event, self.process, self._side))
            case "packet":
                self.packets.append(
                    Packet(event, self.process, "client" if self._side == "server" else "server")
                )
            case "login":
                self.identity = event["identity"]
            case "spawn":
                self.spawned = True
            case "closed":
                self.closed = self.closed or event["reason"]

    def call(self, op, /, **args):
        return self.process.call(op, **args)

    def send(self, name, fields=None):
        self.send_batch((name, fields or {}))

    def send_raw(self, *packets):
        self.send_batch(*packets)

    def send_batch(self, *packets):
        """Each is either bytes with a header, or a name and fields."""
        given = [{"raw": p} if isinstance(p, bytes) else {"name": p[0], "fields": p[1]} for p in packets]
        self.call("send", conn=self._key, packets=given)

    def mark(self):
        """A value for `since` that leaves out every packet received so far."""
        return len(self.packets)

    def find(self, name, since=0):
        number = self.process.packet_id(name)
        return [packet for packet in self.packets[since:] if packet.id == number]

    def wait(self, condition, *, timeout=TIMEOUT, what="the condition"):
        __tracebackhide__ = True
        return self.process.wait(condition, timeout=timeout, what=what, context=self.recent)

    def wait_received(self, condition, *, timeout=TIMEOUT, what):
        """Like `wait`, for something that can't happen once the connection has ended."""
        __tracebackhide__ = True

        def check():
            closed = self.closed
            value = condition()
            assert value or not closed, f"disconnected while waiting for {what}\n{self.recent()}"
            return value

        return self.wait(check, timeout=timeout, what=what)

    def wait_packet(self, name, where=lambda packet: True, *, since=0, timeout=TIMEOUT):
        __tracebackhide__ = True
        return self.wait_received(
            lambda: next(filter(where, self.find(name, since)), None), timeout=timeout, what=f"packet {name}"
        )

    def wait_closed(self, *, timeout=TIMEOUT):
        """The message of the Disconnect packet, or else the peer's own account."""
        __tracebackhide__ = True
        self.wait(lambda: self.closed, timeout=timeout, what="the connection to end")
        for packet in self.find(DISCONNECT):
            return packet.fields.get("Message") or packet.fields.get("message") or ""
        return self.closed

    def stop_reading(self):
        """gophertunnel keeps its transport alive meanwhile. Node can't, and is frozen whole."""
        if self.process.peer == "go":
            self.call("stop_reading", conn=self._key)
        else:
            self.process.freeze()

    def resume_reading(self):
        if self.process.peer == "go":
            self.call("resume_reading", conn=self._key)
        else:
            self.process.thaw()

    def kick(self, message):
        self.call("kick", conn=self._key, message=message)

    def close(self):
        if not self.closed:
            self.call("close", conn=self._key)

    def recent(self):
        lines = [f"  received {packet!r}" for packet in self.packets[-12:]]
        lines += [f"  sent {packet!r}" for packet in self.sent[-4:]]
        return "\n".join([*lines, f"  closed: {self.closed}"] if self.closed else lines)
