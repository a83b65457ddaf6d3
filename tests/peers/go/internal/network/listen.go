package network

import (
	"bytes"
	"context"
	"fmt"
	"net"
	"net/http"
	"strings"
	"sync/atomic"
	"time"

	"github.com/df-mc/go-nethernet"
	"github.com/df-mc/go-nethernet/endpoint"
	"github.com/sandertv/go-raknet"
	"github.com/sandertv/gophertunnel/minecraft"
	"github.com/sandertv/gophertunnel/minecraft/protocol"
	"github.com/sandertv/gophertunnel/minecraft/protocol/packet"

	"peers/internal/codec"
)

// The libraries allow 5 s for each step of a NetherNet handshake, which a busy test machine can miss.
const handshakeTime = 30 * time.Second

// Site is where a server listens on loopback.
type Site struct {
	Transport string
	// Port may be 0; Open then sets it to the one that it got.
	Port int
	// Announce replaces the protocol number in the pong.
	Announce int32
	// AnyGUID admits RakNet clients with a positive GUID. go-raknet refuses them, since a retail client's is
	// negative, but raknet-native picks either sign.
	AnyGUID bool `json:"any_guid"`

	local string
}

// Open listens without authentication.
func (s *Site) Open(config minecraft.ListenConfig) (*minecraft.Listener, error) {
	config.AuthenticationDisabled = true
	config.ErrorLog = Log
	return config.ListenNetwork(listening{site: s}, loopback(s.Port))
}

// Accept waits for a login.
func Accept(listener *minecraft.Listener) (*minecraft.Conn, error) {
	conn, err := listener.Accept()
	if err != nil {
		return nil, err
	}
	// gophertunnel's StartGame flushes before it expects the answer, and sets a very quick one aside for ever.
	answers := []uint32{packet.IDRequestChunkRadius, packet.IDSetLocalPlayerAsInitialised}
	codec.Private[atomic.Value](conn, "expectedIDs").Store(answers)
	return conn.(*minecraft.Conn), nil
}

// Owns says whether the address is the server's end of a connection.
func (s *Site) Owns(address net.Addr) bool {
	return strings.Split(Key(address), "/")[0] == s.local
}

type listening struct {
	minecraft.Network
	site *Site
}

func (l listening) Listen(address string) (minecraft.NetworkListener, error) {
	switch l.site.Transport {
	case "raknet":
		return l.site.listenRakNet(address)
	case "nethernet":
		return l.site.listenNetherNet(address)
	}
	return nil, fmt.Errorf("no transport %q", l.site.Transport)
}

func (s *Site) listenRakNet(address string) (minecraft.NetworkListener, error) {
	config := raknet.ListenConfig{ErrorLog: Log}
	if s.AnyGUID {
		config.UpstreamPacketListener = negativeGUIDs{}
	}
	listener, err := config.Listen(address)
	if err != nil {
		return nil, err
	}
	s.Port, s.local = listener.Addr().(*net.UDPAddr).Port, listener.Addr().String()
	return announcing{listener, s.Announce}, nil
}

func (s *Site) listenNetherNet(address string) (minecraft.NetworkListener, error) {
	tcp, err := net.Listen("tcp", address)
	if err != nil {
		return nil, err
	}
	patiently := func(parent context.Context) (context.Context, context.CancelFunc) {
		return context.WithTimeout(parent, handshakeTime)
	}
	signalling := endpoint.HandlerConfig{Logger: Log, NegotiationContext: patiently}.New()
	s.Port, s.local = tcp.Addr().(*net.TCPAddr).Port, signalling.NetworkID()
	listener, err := nethernet.ListenConfig{
		Log:                Log,
		API:                loopbackWebRTC(),
		AllowAnonymous:     true,
		NegotiationContext: patiently,
		ConnContext: func(parent context.Context, _ *nethernet.Conn) (context.Context, context.CancelFunc) {
			return patiently(parent)
		},
	}.Listen(signalling)
	go http.Serve(tcp, signalling)
	return listener, err
}

type announcing struct {
	minecraft.NetworkListener
	number int32
}

func (a announcing) PongData(pong []byte) {
	if a.number != 0 {
		own := fmt.Appendf(nil, ";%d;", protocol.CurrentProtocol)
		pong = bytes.Replace(pong, own, fmt.Appendf(nil, ";%d;", a.number), 1)
	}
	a.NetworkListener.PongData(pong)
}

// negativeGUIDs sets the sign of the GUID that ends each Open Connection Request 2.
type negativeGUIDs struct{ net.PacketConn }

func (negativeGUIDs) ListenPacket(network, address string) (net.PacketConn, error) {
	socket, err := net.ListenPacket(network, address)
	return negativeGUIDs{socket}, err
}

func (g negativeGUIDs) ReadFrom(datagram []byte) (int, net.Addr, error) {
	size, address, err := g.PacketConn.ReadFrom(datagram)
	if size > 8 && datagram[0] == 0x07 {
		datagram[size-8] |= 0x80
	}
	return size, address, err
}
