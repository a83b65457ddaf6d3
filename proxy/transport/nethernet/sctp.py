"""aiortc's SCTP and data channels, driven synchronously, bounded and made cheaper.

This is the only file that uses aiortc's private API; pyproject.toml caps the version for it. aiortc keeps the
handshake, the chunk formats, reassembly, loss detection, congestion control and opening channels. We add:

- Bounds. aiortc enforces no receive window, stream count or queue length, and ignores the peer's window.
- Back-pressure, by shrinking the window that we advertise.
- Bundling and delayed SACKs. aiortc sends every chunk in a datagram of its own, and a SACK for each.
- Short cuts for the chunks that arrive in order, and a deadline in place of a loop timer for each send.

aiortc's coroutines wait only on the transport below. Ours never waits, so `_run` finishes each in one step.
"""

from collections import deque
from collections.abc import Callable, Coroutine
from math import inf
from struct import Struct
from typing import Any, cast

from aiortc import RTCDataChannel, RTCDataChannelParameters, RTCDtlsTransport, RTCSctpTransport
from aiortc import rtcsctptransport as sctp
from google_crc32c import value as crc32c

from proxy.transport import limits
from proxy.transport.nethernet.sdp import SCTP_PORT
from proxy.wire import WireError

RELIABLE = "ReliableDataChannel"
UNRELIABLE = "UnreliableDataChannel"

_TSN_MASK = 0xFFFFFFFF
_WHOLE = sctp.SCTP_DATA_FIRST_FRAG | sctp.SCTP_DATA_LAST_FRAG
_CHUNK = sctp.USERDATA_MAX_LENGTH
_ROOM = sctp.SCTP_MAX_PACKET_LENGTH - sctp.SCTP_COMMON_HEADER_LENGTH
_PORTS_AND_TAG = Struct("!HHL")
_MAX_GAPS = 128

_SACK_DELAY = 0.06
"""Longer than a game tick, so that the SACK usually rides on the next data."""
_PROMPT_SACK_BYTES = 1000
"""A sender of this much is probably waiting on its congestion window."""
_SACK_EVERY_BYTES = 3000
"""Senders answer one SACK with at most four packets, so a long burst needs several."""
_HANDSHAKE_TIMEOUT = 1.0
_TIMEOUT_MARGIN = 0.3
"""Over the round trip, at least. Peers delay a SACK by up to 200 ms."""
_MAX_TIMEOUT = 3.0


def _run(coroutine: Coroutine[Any, Any, None]) -> None:
    try:
        coroutine.send(None)
    except StopIteration:
        return
    raise RuntimeError("aiortc's SCTP waited for something")


class _NoTransport:
    """What aiortc asks of its DTLS transport, apart from sending."""

    state = "connected"

    def __init__(self, role: str) -> None:
        self._role = role

    def _register_data_receiver(self, receiver: object) -> None:
        pass


class Association(RTCSctpTransport):
    def __init__(
        self, remote_port: int, wake: Callable[[], None], *, dtls_client: bool, dialled: bool
    ) -> None:
        """`wake` asks for a `flush`, when one of aiortc's own timers has something to send."""
        role = "client" if dtls_client else "server"
        super().__init__(cast(RTCDtlsTransport, _NoTransport(role)), SCTP_PORT)
        self.opened = False
        self.ended: str | None = None
        self.held = 0
        self.queued = 0
        self.deadline = inf
        self._wake = wake
        self._now = 0.0
        self._reliable_stream: int | None = None
        self._arrived: list[tuple[bytes, bool]] = []
        self._backlog: deque[bytes] = deque()
        self._ends: deque[tuple[int, int]] = deque()  # The last TSN and the size of each message sent.
        self._chunks: list[bytes] = []
        self._packets: list[bytes] = []
        self._sack_at = self._resend_at = inf
        self._unacknowledged_bytes = 0
        self._window_was_low = False
        self._may_resend = False
        self._peer_window = limits.HELD_BYTES
        self._work = float(limits.SCTP_WORK)
        self._work_at = 0.0
        self._rto = _HANDSHAKE_TIMEOUT
        self._cwnd = 2 * limits.MIN_WINDOW * _CHUNK
        _run(self.start(None, remote_port))
        if dialled:
            RTCDataChannel(self, RTCDataChannelParameters(label=RELIABLE))
            RTCDataChannel(self, RTCDataChannelParameters(label=UNRELIABLE, ordered=False, maxRetransmits=0))

    @property
    def progress(self) -> int:
        return self._last_sacked_tsn

    def receive(self, packet: bytes, now: float) -> list[tuple[bytes, bool]]:
        """Return each finished message, and whether it came on the reliable channel. Raises WireError."""
        self._now = now
        arrived = self._arrived = []
        try:
            _run(self._handle_data(packet))
        except WireError:
            raise
        except Exception as error:  # aiortc trusts its peer to follow the protocol.
            raise WireError(f"SCTP cannot go on ({type(error).__name__})") from None
        return arrived

    def send(self, message: bytes) -> None:
        self._backlog.append(message)
        self.queued += len(message)

    def flush(self, now: float) -> list[bytes]:
        """Return the packets to send now."""
        self._now = now
        if now >= self._resend_at:
            self._time_out()
        if self._may_resend:
            self._resend()
        if self._backlog or self._outbound_queue:
            self._send_new()
        reopened = self._window_was_low and self.held < limits.HELD_BYTES // 4
        if now >= self._sack_at or reopened or (self._chunks and self._sack_at != inf):
            self._chunks.insert(0, self._sack())
        self._bundle()
        self.deadline = min(self._sack_at, self._resend_at)
        packets, self._packets = self._packets, []
        return packets

    def abort(self) -> list[bytes]:
        """End as Bedrock Dedicated Server does, and return the packets that say so."""
        self._chunks, self._packets = [], []
        if self._association_state == self.State.ESTABLISHED:
            _run(self._abort())
            self._bundle()
        self._wake = lambda: None
        self._set_state(self.State.CLOSED)
        for queue in (self._backlog, self._outbound_queue, self._sent_queue, self._data_channel_queue):
            queue.clear()
        return self._packets

    # Receiving.

    async def _receive_chunk(self, chunk: sctp.Chunk) -> None:
        if self.ended:
            return
        if isinstance(chunk, sctp.ForwardTsnChunk):
            waiting = sum(len(stream.reassembly) for stream in self._inbound_streams.values())
            if not self._afford((waiting + len(self._sack_misordered)) * (1 + len(chunk.streams))):
                return
        await super()._receive_chunk(chunk)

    async def _receive_data_chunk(self, chunk: sctp.DataChunk) -> None:
        size = len(chunk.user_data)
        if not size:
            raise WireError("an SCTP chunk is empty")
        self._sack_needed = True
        self._unacknowledged_bytes += size
        if self.held >= limits.HELD_BYTES:
            return  # The window is shut, so the peer sends it again.
        stream = self._get_inbound_stream(chunk.stream_id)
        in_order = (chunk.tsn - 1) & _TSN_MASK == self._last_received_tsn and not self._sack_misordered
        if in_order and chunk.flags & 7 == _WHOLE and self._is_next(stream, chunk):
            self._last_received_tsn = chunk.tsn
            stream.sequence_number = (chunk.stream_seq + 1) & 0xFFFF
            await self._receive(chunk.stream_id, chunk.protocol, chunk.user_data)
            return
        if in_order and not chunk.flags & sctp.SCTP_DATA_LAST_FRAG:
            # It finishes nothing. aiortc would scan the whole message so far to find that out.
            self._last_received_tsn = chunk.tsn
            stream.add_chunk(chunk)
            self._advertised_rwnd -= size
        elif self._afford(len(stream.reassembly) + len(self._sack_misordered)):
            if not in_order:
                self._sack_at = self._now
            await super()._receive_data_chunk(chunk)
        if self._advertised_rwnd < -limits.SCTP_OVERRUN:
            raise WireError("it overran the SCTP receive window")
        if len(self._sack_misordered) > limits.SCTP_MISORDERED:
            raise WireError("too many SCTP chunks are out of order")
        if len(stream.reassembly) > limits.SCTP_UNFINISHED:
            raise WireError("too many unfinished SCTP chunks")

    def _is_next(self, stream: sctp.InboundStream, chunk: sctp.DataChunk) -> bool:
        return not stream.reassembly and chunk.stream_seq == stream.sequence_number

    def _get_inbound_stream(self, stream_id: int) -> sctp.InboundStream:
        streams = self._inbound_streams
        if stream_id not in streams:
            if len(streams) >= limits.SCTP_STREAMS:
                raise WireError("too many data channels")
            streams[stream_id] = sctp.InboundStream()
        return streams[stream_id]

    def _afford(self, work: int) -> bool:
        """Charge for a scan of so many chunks."""
        self._work = min(self._work + (self._now - self._work_at) * limits.SCTP_WORK, limits.SCTP_WORK)
        self._work_at = self._now
        if self._work < work:
            return False
        self._work -= work
        return True

    async def _receive(self, stream_id: int, pp_id: int, data: bytes) -> None:
        if len(data) > limits.SCTP_MESSAGE:
            raise WireError("a data-channel message is too large")
        if pp_id == sctp.WEBRTC_DCEP:
            await self._data_channel_receive(stream_id, pp_id, data)
            self._note_channels()
        elif pp_id == sctp.WEBRTC_BINARY:
            if not self.opened:
                self._note_channels(heard_on=stream_id)
            if stream_id == self._reliable_stream:
                self._arrived.append((data, True))
            elif (
                self.opened
                and (channel := self._data_channels.get(stream_id))
                and channel.label == UNRELIABLE
            ):
                self._arrived.append((data, False))

    def _note_channels(self, heard_on: int | None = None) -> None:
        for stream_id, channel in self._data_channels.items():
            is_open = channel.readyState == "open" or stream_id == heard_on
            if channel.label == RELIABLE and is_open and not self.opened:
                self.opened = True
                self._reliable_stream = stream_id

    async def _send_sack(self) -> None:
        """aiortc calls this after each packet with data."""
        self._sack_needed = False
        if self._unacknowledged_bytes >= _SACK_EVERY_BYTES:
            self._chunks.append(self._sack())
        elif self._unacknowledged_bytes >= _PROMPT_SACK_BYTES:
            self._sack_at = self._now
        elif self._sack_at == inf:
            self._sack_at = self._now + _SACK_DELAY

    def _sack(self) -> bytes:
        sack = sctp.SackChunk()
        last = sack.cumulative_tsn = self._last_received_tsn or 0
        sack.advertised_rwnd = max(0, self._advertised_rwnd - self.held)
        gaps = sack.gaps
        for offset in sorted((tsn - last) & _TSN_MASK for tsn in self._sack_misordered):
            if gaps and gaps[-1][1] == offset - 1:
                gaps[-1] = (gaps[-1][0], offset)
            elif len(gaps) < _MAX_GAPS:
                gaps.append((offset, offset))
        self._sack_duplicates.clear()
        self._sack_at = inf
        self._unacknowledged_bytes = 0
        self._window_was_low = self.held > limits.HELD_BYTES // 2
        return bytes(sack)

    # Sending.

    async def _receive_sack_chunk(self, chunk: sctp.SackChunk) -> None:
        if chunk.gaps:
            if not self._afford(len(self._sent_queue) + len(chunk.gaps)):
                return
            self._may_resend = True
        await super()._receive_sack_chunk(chunk)
        acknowledged = self._last_sacked_tsn
        if chunk.cumulative_tsn == acknowledged:
            self._peer_window = chunk.advertised_rwnd
        while self._ends and (acknowledged - self._ends[0][0]) & _TSN_MASK < 1 << 31:
            self.queued -= self._ends.popleft()[1]

    async def _transmit(self) -> None:
        """`flush` does it, once for everything that a turn of the loop produced."""

    async def _data_channel_flush(self) -> None:
        if self._data_channel_queue:
            await super()._data_channel_flush()
            self._wake()

    def _window(self) -> int:
        self._cwnd = min(max(self._cwnd, limits.MIN_WINDOW * _CHUNK), limits.MAX_WINDOW * _CHUNK)
        return self._cwnd

    def _resend(self) -> None:
        window = self._window()
        for chunk in self._sent_queue:
            if chunk._retransmit and not chunk._acked:
                if self._flight_size >= window and not self._fast_recovery_transmit:
                    return
                self._fast_recovery_transmit = chunk._retransmit = False
                chunk._misses = 0
                self._launch(chunk)
                if chunk is self._sent_queue[0]:
                    self._t3_restart()
        self._may_resend = False

    def _send_new(self) -> None:
        # With nothing in flight one chunk always goes, to probe a shut window.
        window = max(1, min(self._window(), self._peer_window - _CHUNK))
        unsent, sent = self._outbound_queue, self._sent_queue
        while self._flight_size < window and len(sent) < limits.SEND_WINDOW and not self._may_resend:
            if not unsent:
                if not self._backlog or self._reliable_stream is None:
                    return
                message = self._backlog.popleft()
                _run(self._send(self._reliable_stream, sctp.WEBRTC_BINARY, message))
                self._ends.append((unsent[-1].tsn, len(message)))
            chunk = unsent.popleft()
            chunk._sent_time = self._now
            sent.append(chunk)
            self._launch(chunk)

    def _launch(self, chunk: sctp.DataChunk) -> None:
        self._flight_size_increase(chunk)
        chunk._sent_count += 1
        self._chunks.append(bytes(chunk))
        if self._resend_at == inf:
            self._t3_restart()

    async def _send_chunk(self, chunk: sctp.Chunk, verification_tag: int | None = None) -> None:
        """A control chunk. Those of the handshake must travel alone, so all do."""
        tag = self._remote_verification_tag if verification_tag is None else verification_tag
        if isinstance(chunk, sctp.InitChunk):
            tag = 0  # aiortc would repeat its INIT under the tag that it has learnt meanwhile.
        data = bytes(chunk)
        if len(data) <= _ROOM and self._afford(_CHUNK):
            self._packets.append(self._packet(tag, data))
            self._wake()

    def _bundle(self) -> None:
        body = b""
        for chunk in self._chunks:
            if body and len(body) + len(chunk) > _ROOM:
                self._packets.append(self._packet(self._remote_verification_tag, body))
                body = b""
            body += chunk
        if body:
            self._packets.append(self._packet(self._remote_verification_tag, body))
            self._chunks = []

    def _packet(self, tag: int, body: bytes) -> bytes:
        header = _PORTS_AND_TAG.pack(self._local_port, self._remote_port, tag)
        checksum: int = crc32c(header + b"\0\0\0\0" + body)
        return header + checksum.to_bytes(4, "little") + body

    # The retransmission timer.

    def _t3_restart(self) -> None:
        self._resend_at = self._now + self._rto

    def _t3_cancel(self) -> None:
        self._resend_at = inf

    def _time_out(self) -> None:
        for chunk in self._sent_queue:
            chunk._retransmit = True
            self._flight_size_decrease(chunk)
        if self._sent_queue:
            self._sent_queue[0]._acked = False  # The peer may have taken back a gap report.
        self._may_resend = True
        self._resend_at = inf
        self._fast_recovery_exit = None
        self._partial_bytes_acked = 0
        self._ssthresh = self._cwnd // 2
        self._cwnd = 0
        self._rto = min(self._rto * 1.5, _MAX_TIMEOUT)

    def _update_rto(self, R: float) -> None:
        """aiortc never waits less than a second, which is long for a lost tap."""
        super()._update_rto(R)
        assert self._srtt is not None and self._rttvar is not None
        self._rto = min(self._srtt + max(4 * self._rttvar, _TIMEOUT_MARGIN), _MAX_TIMEOUT)

    # Ending.

    def _data_channel_close(self, channel: RTCDataChannel) -> None:
        self.ended = "disconnected"

    def _set_state(self, state: RTCSctpTransport.State) -> None:
        super()._set_state(state)
        if state in (self.State.CLOSED, self.State.SHUTDOWN_RECEIVED):
            self.ended = "disconnected"
            self._wake()
