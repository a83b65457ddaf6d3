"""NetherNet: WebRTC data channels, with the offer and answer exchanged over HTTP.

sdp         The offer and the answer.
identity    The assertion that ties a token's key to a DTLS certificate.
candidates  The addresses that an answer names.
ice         Path checks: ICE lite when listening, a controlling agent when dialling.
dtls        Encryption, by OpenSSL.
chunks      The SCTP packet, and its two common chunks.
sctp        Reliable delivery, by aiortc. The only file that touches private API.
framing     NetherNet's fragments.
session     DTLS, SCTP and fragments as one connection.
link        A session and its ICE agent as a `Link`.
http        The TCP side of the port: TLS or not, and the bounds on requests.
server      `/v1/join`.
client      Dials and probes.

aiortc's `RTCPeerConnection` is not used. Its ICE and DTLS layers each put a task and a queue between the
socket and SCTP, and cannot share a port; here a datagram goes through all three in one call.
"""
