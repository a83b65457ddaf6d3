"""Batches over a link, compressed and encrypted as the login agreed.

A channel starts by being pulled: `receive` decodes one message only when asked, so the login can change the
framing between two of them. `stream` then turns it into callbacks, which is how the relay uses it.
"""

import asyncio
from collections import deque
from collections.abc import Callable

from proxy.bedrock import limits
from proxy.bedrock.batch import Batch, Compression, TooLarge, compress, decompress
from proxy.bedrock.cipher import Cipher
from proxy.bedrock.packets.login import NetworkSettings
from proxy.transport.link import Link
from proxy.wire import WireError

_WORTH_COMPRESSING = 256
_ALGORITHMS = {0: Compression.DEFLATE, 1: Compression.SNAPPY, 0xFFFF: Compression.NONE}


class Closed(Exception):
    """The other side ended the connection. The message says why."""


def _ignore(*_: object) -> None:
    pass


def compression_of(settings: NetworkSettings) -> Compression:
    if settings.algorithm not in _ALGORITHMS:
        raise WireError(f"unknown compression {settings.algorithm}")
    return _ALGORITHMS[settings.algorithm] if settings.threshold else Compression.NONE


class Channel:
    def __init__(self, link: Link, *, to_player: bool) -> None:
        self.link = link
        self.compression: Compression | None = None
        """None until NetworkSettings has passed: before that, a message is a bare body."""
        self._most_bytes = limits.CLIENT_BATCH_BYTES if to_player else limits.SERVER_BATCH_BYTES
        self._most_packets = limits.CLIENT_BATCH_PACKETS if to_player else limits.SERVER_BATCH_PACKETS
        self._cipher: Cipher | None = None
        self._message: bytes | None = None
        self._packets: deque[bytes] = deque()
        self._arrived = asyncio.Event()
        self._loss: str | None = None
        self._on_batch: Callable[[Batch], None] = _ignore
        self._on_close: Callable[[str], None] = _ignore
        self._paused = False
        self._inflating: asyncio.Task[None] | None = None
        link.attach(self._hold, self._lost)

    def encrypt(self, key: bytes) -> None:
        # Otherwise a stolen Login could bring its own handshake reply along, in the clear.
        if self._packets:
            raise WireError("packets came between the login and its encryption")
        self._cipher = Cipher(key)

    def send(self, batch: Batch) -> None:
        """A batch that arrived in a frame which this peer can read goes on in that frame."""
        frame, compression = batch.frame, self.compression
        if compression is None:
            frame = batch.body
        elif frame is None or (frame[0] != compression and frame[0] != 0xFF):
            small = len(batch.body) < _WORTH_COMPRESSING
            frame = compress(batch.body, Compression.NONE if small else compression)
        self.link.send(self._cipher.seal(frame) if self._cipher else frame)

    def write(self, *packets: bytes) -> None:
        self.send(Batch.of(packets))

    def close(self) -> None:
        self._detach()
        self.link.close()

    def part(self) -> None:
        """Close after a farewell, but not at once: the game might show its own error in place of ours."""
        self._detach()
        if not self.link.closed:
            timer = asyncio.get_running_loop().call_later(limits.FAREWELL_SECONDS, self.link.close)
            self.link.attach(_ignore, lambda _: timer.cancel())
            self.link.resume_reading()

    def _detach(self) -> None:
        self._on_batch = self._on_close = _ignore
        if self._inflating:
            self._inflating.cancel()
        self._lost("closed")

    def _lost(self, reason: str) -> None:
        self._loss = self._loss or reason
        self._arrived.set()
        if not self._inflating:
            self._on_close(self._loss)

    # Pulling.

    async def ready(self) -> None:
        """Wait until `receive` has something to decode. Raises `Closed`."""
        while not self._packets and self._message is None:
            if self._loss:
                raise Closed(self._loss)
            self._arrived.clear()
            self.link.resume_reading()
            await self._arrived.wait()

    async def peek(self) -> bytes:
        """The next packet, which stays to be received. Raises `Closed` or `WireError`."""
        while not self._packets:
            await self.ready()
            frame, self._message = self._open(self._message or b""), None
            if self.compression is None:
                body = frame
            else:
                try:
                    body = decompress(frame, limits.INLINE_BYTES)
                except TooLarge:
                    body = await asyncio.to_thread(decompress, frame, self._most_bytes)
            self._packets.extend(Batch(body).packets(self._most_packets))
            if not self._packets:
                raise WireError("an empty batch")
        return self._packets[0]

    async def receive(self) -> bytes:
        await self.peek()
        return self._packets.popleft()

    def _hold(self, message: bytes) -> None:
        if message:
            self.link.pause_reading()
            self._message = message
            self._arrived.set()

    def _open(self, message: bytes) -> bytes:
        return self._cipher.open(message) if self._cipher else message

    # Streaming.

    def stream(
        self,
        on_batch: Callable[[Batch], None],
        on_close: Callable[[str], None],
        on_drained: Callable[[], None] = _ignore,
    ) -> None:
        """Hand over what was not received, and all that follows. A malformed message calls `on_close`."""
        self._on_batch = on_batch
        self.link.pause_reading()
        self.link.attach(self._push, self._lost, on_drained)
        packets, message = self._packets, self._message
        self._packets, self._message = deque(), None
        if packets:
            on_batch(Batch.of(packets))
        if message is not None:
            self._push(message)
        if self._on_batch is on_batch:
            self._on_close = on_close
            self._carry_on()

    def pause(self) -> None:
        self._paused = True
        self.link.pause_reading()

    def resume(self) -> None:
        self._paused = False
        self._carry_on()

    def _carry_on(self) -> None:
        if self._inflating:
            return
        if self._loss:
            self._on_close(self._loss)
        elif not self._paused:
            self.link.resume_reading()

    def _push(self, message: bytes) -> None:
        if not message:
            return
        try:
            frame = self._cipher.open(message) if self._cipher else message
            body = decompress(frame, limits.INLINE_BYTES)
        except TooLarge:
            self.link.pause_reading()
            self._inflating = asyncio.create_task(self._push_large(frame))
        except WireError as error:
            self._malformed(error)
        else:
            self._on_batch(Batch(body, frame))

    async def _push_large(self, frame: bytes) -> None:
        try:
            body = await asyncio.to_thread(decompress, frame, self._most_bytes)
        except WireError as error:
            self._malformed(error)
        else:
            self._on_batch(Batch(body, frame))
        self._inflating = None
        self._carry_on()

    def _malformed(self, error: WireError) -> None:
        self.link.pause_reading()
        self._lost(f"malformed data: {error}")
