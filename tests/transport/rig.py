"""A listener on its own thread, and links that a plain test function can drive."""

import asyncio
import queue
import threading

from cryptography.hazmat.primitives.asymmetric import ec

from proxy.transport import dial
from proxy.transport.listener import Listener
from proxy.transport.status import Status

HOST = "127.0.0.1"
TIMEOUT = 60
STATUS = Status("UNO; §aTables", 2225, "1.26.60", "Lobby", 3, 20, game_type=2)
SERVER_KEY = ec.generate_private_key(ec.SECP384R1())
PLAYER_KEY = ec.generate_private_key(ec.SECP384R1())


class End:
    """One end of a link. Its inbox gets each message, and at last the reason for the close."""

    def __init__(self, rig, link):
        self.link = link
        self.inbox = queue.Queue()
        self.drained = threading.Event()
        self._rig = rig
        link.attach(self.inbox.put, self.inbox.put, self.drained.set)

    def send(self, *messages):
        self._rig.call(lambda: [self.link.send(message) for message in messages])

    def receive(self):
        return self.inbox.get(timeout=TIMEOUT)

    def close(self):
        self._rig.call(self.link.close)


class Rig:
    def __init__(self, loop=None):
        self.loop = loop or asyncio.new_event_loop()
        self.errors = []
        self.loop.set_exception_handler(lambda loop, context: self.errors.append(context))
        self._thread = threading.Thread(target=self.loop.run_forever, daemon=True)
        self._thread.start()
        self._accepted = queue.Queue()
        self._dialled = []
        self.listener = None

    def run(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self.loop).result(TIMEOUT)

    def call(self, function):
        async def on_the_loop():
            return function()

        return self.run(on_the_loop())

    def listen(self, host=HOST, port=0, verify=None, **options):
        async def trust(token):
            return PLAYER_KEY.public_key() if token == "player" else None

        listener = Listener(
            host,
            port,
            status=lambda: STATUS,
            verify=verify or trust,
            key=SERVER_KEY,
            on_link=lambda link: self._accepted.put(End(self, link)),
            **options,
        )
        self.run(listener.start())
        self.listener = listener
        return listener.port

    def accept(self):
        return self._accepted.get(timeout=TIMEOUT)

    def dial(self, transport, port, host=HOST, token="player", key=PLAYER_KEY):
        async def connect():
            if transport == "raknet":
                return End(self, await dial.dial_raknet(host, port))
            return End(self, await dial.dial_nethernet(host, port, token, key))

        self._dialled.append(self.run(connect()))
        return self._dialled[-1]

    def pair(self, transport):
        """A dialled end and its accepted end."""
        port = self.listener.port if self.listener else self.listen()
        return self.dial(transport, port), self.accept()

    def stop(self):
        for end in self._dialled:
            self.call(lambda end=end: end.link.drop("the test is over"))
        if self.listener:
            self.run(self.listener.stop())
        self.loop.call_soon_threadsafe(self.loop.stop)
        self._thread.join()
        self.loop.close()
