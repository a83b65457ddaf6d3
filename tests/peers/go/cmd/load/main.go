// Command load is the benchmark's players and its upstream, in one process so that they share their counts.
// docs/performance.md describes the traffic.
package main

import (
	"sync"
	"time"

	"github.com/sandertv/gophertunnel/minecraft/protocol/packet"

	"peers/internal/rpc"
)

const tick = time.Second / 20

// activity is what every player is doing. Nothing flows until it is set.
type activity struct {
	// Ticking: input goes up and entity movement comes down, 20 times a second.
	Ticking bool
	// Walking: chunks come down as well.
	Walking bool
}

// counts are of what arrived. Times are in milliseconds.
type counts struct {
	Inputs     int       `json:"inputs"`
	Moves      int       `json:"moves"`
	Chunks     int       `json:"chunks"`
	Lost       int       `json:"lost"`
	RoundTrips []float64 `json:"round_trips"`
	Taps       []float64 `json:"taps"`
	// LastTaps end a game, and are not among Taps.
	LastTaps []float64 `json:"last_taps"`
}

// begun is closed when the first activity is set.
var (
	begun = make(chan struct{})
	begin = sync.OnceFunc(func() { close(begun) })
)

var shared struct {
	sync.Mutex
	activity
	counts
}

func now() activity {
	shared.Lock()
	defer shared.Unlock()
	return shared.activity
}

func count(update func(*counts)) {
	shared.Lock()
	defer shared.Unlock()
	update(&shared.counts)
}

func milliseconds(since time.Time) float64 {
	return time.Since(since).Seconds() * 1000
}

// idOf reads a packet's id without decoding the rest, so that the load itself stays cheap.
func idOf(raw []byte) uint32 {
	if raw[0] < 0x80 {
		return uint32(raw[0])
	}
	return (uint32(raw[0]&0x7f) | uint32(raw[1])<<7) & 0x3ff
}

// everyTick calls step 20 times a second, from the given moment until it returns false. It makes up for ticks
// that it was late for, so a busy machine doesn't lighten the load.
func everyTick(start time.Time, step func(number int) bool) {
	for number := 0; step(number); number++ {
		time.Sleep(time.Until(start.Add(time.Duration(number+1) * tick)))
	}
}

// Packets are flushed by hand: a timer would add its own wait to every round trip.
const manualFlush = -1

type writer interface {
	WritePacket(packet.Packet) error
	Flush() error
}

func send(conn writer, packets ...packet.Packet) bool {
	for _, pk := range packets {
		_ = conn.WritePacket(pk)
	}
	return conn.Flush() == nil
}

func main() {
	rpc.Handle("listen", listen)
	rpc.Handle("join", join)
	rpc.Handle("do", func(a activity) (any, error) {
		shared.Lock()
		defer shared.Unlock()
		shared.activity = a
		begin()
		return nil, nil
	})
	rpc.Handle("take_counts", func(struct{}) (taken any, _ error) {
		count(func(c *counts) { taken, *c = *c, counts{Lost: c.Lost} })
		return taken, nil
	})
	rpc.Serve()
}
