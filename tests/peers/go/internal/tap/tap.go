// Package tap reports every packet of a connection, and offers the operations that all peers share.
package tap

import (
	"bytes"
	"context"
	"fmt"
	"net"
	"sync"
	"sync/atomic"
	"time"

	"github.com/sandertv/gophertunnel/minecraft"
	"github.com/sandertv/gophertunnel/minecraft/protocol/packet"

	"peers/internal/codec"
	"peers/internal/network"
	"peers/internal/rpc"
)

// Larger packets are reported without their fields, which "decode" gives on demand.
const inlineLimit = 8192

// Tap watches one connection.
type Tap struct {
	Conn *minecraft.Conn

	key     string
	in, out packet.Pool
	shield  atomic.Int32
	notDeaf sync.RWMutex
}

var taps sync.Map

// Get returns the tap of that key, which is made on first use. In and out are the packets of each direction.
func Get(key string, in, out packet.Pool) *Tap {
	t, _ := taps.LoadOrStore(key, &Tap{key: key, in: in, out: out})
	return t.(*Tap)
}

// Observe reports a packet. It has the shape of gophertunnel's PacketFunc, and blocks while reading is stopped.
func (t *Tap) Observe(header packet.Header, payload []byte, sent bool) {
	if !sent {
		t.notDeaf.RLock()
		defer t.notDeaf.RUnlock()
	}
	var raw bytes.Buffer
	_ = header.Write(&raw)
	raw.Write(payload)
	t.report(raw.Bytes(), sent)
}

func (t *Tap) report(raw []byte, sent bool) {
	pool := t.in
	if sent {
		pool = t.out
	}
	pk, err := codec.Decode(raw, pool, t.shield.Load())
	if registry, ok := pk.(*packet.ItemRegistry); ok {
		for _, item := range registry.Items {
			if item.Name == "minecraft:shield" {
				t.shield.Store(int32(item.RuntimeID))
			}
		}
	}
	report := codec.Describe(raw, pk, err)
	report["conn"], report["sent"], report["shield"] = t.key, sent, t.shield.Load()
	if len(raw) <= inlineLimit {
		report["fields"] = codec.ToJSON(pk)
	}
	rpc.Emit("packet", report)
}

// Attach hands over the connection once it has logged in, and reports its end.
func (t *Tap) Attach(conn *minecraft.Conn) {
	t.Conn = conn
	context.AfterFunc(conn.Context(), func() { t.Closed(context.Cause(conn.Context())) })
}

// Closed reports the end of the connection.
func (t *Tap) Closed(cause error) {
	// The transport can close while its last batch is still being reported.
	time.Sleep(50 * time.Millisecond)
	rpc.Emit("closed", rpc.Object{"conn": t.key, "reason": cause.Error()})
}

// Server taps every connection to a site.
type Server struct{ *network.Site }

func (s Server) of(remote net.Addr) *Tap {
	return Get(network.Key(remote), codec.FromClient, codec.FromServer)
}

// Observe is a PacketFunc.
func (s Server) Observe(header packet.Header, payload []byte, source, destination net.Addr) {
	if s.Owns(source) {
		s.of(destination).Observe(header, payload, true)
	} else {
		s.of(source).Observe(header, payload, false)
	}
}

// Accept waits for a login, and reports the identity that it carried.
func (s Server) Accept(listener *minecraft.Listener) (*minecraft.Conn, error) {
	conn, err := network.Accept(listener)
	if err != nil {
		return nil, err
	}
	t, identity := s.of(conn.RemoteAddr()), conn.IdentityData()
	t.Attach(conn)
	rpc.Emit("login", rpc.Object{"conn": t.key, "identity": rpc.Object{
		"name": identity.DisplayName, "xuid": identity.XUID, "uuid": identity.Identity,
		"client_data": conn.ClientData(), "blob_cache": conn.ClientCacheEnabled(),
	}})
	return conn, nil
}

// Spawned reports that the player is in the world.
func Spawned(remote net.Addr) {
	rpc.Emit("spawn", rpc.Object{"conn": network.Key(remote)})
}

// Selector is the argument that names a connection.
type Selector struct{ Conn string }

// Tap returns the named connection's tap.
func (s Selector) Tap() *Tap {
	t, ok := taps.Load(s.Conn)
	if !ok || t.(*Tap).Conn == nil {
		panic(fmt.Sprintf("connection %q has not logged in", s.Conn))
	}
	return t.(*Tap)
}
