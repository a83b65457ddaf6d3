package tap

import (
	"time"

	"github.com/sandertv/gophertunnel/minecraft"
	"github.com/sandertv/gophertunnel/minecraft/protocol/packet"

	"peers/internal/codec"
	"peers/internal/rpc"
)

func init() {
	rpc.Handle("send", send)
	rpc.Handle("close", func(a Selector) (any, error) {
		_ = a.Tap().Conn.Close()
		return nil, nil
	})
	rpc.Handle("kick", func(a struct {
		Selector
		Message string
	}) (any, error) {
		return nil, Lingering{a.Tap().Conn}.Kick(a.Message)
	})
	rpc.Handle("stop_reading", func(a Selector) (any, error) {
		a.Tap().notDeaf.Lock()
		return nil, nil
	})
	rpc.Handle("resume_reading", func(a Selector) (any, error) {
		a.Tap().notDeaf.Unlock()
		return nil, nil
	})
}

// Lingering gives the other end a moment to close first. go-nethernet closes without waiting for its last
// message to arrive, so a kick's reason would sometimes be lost.
type Lingering struct{ *minecraft.Conn }

func (l Lingering) Close() error {
	time.AfterFunc(time.Second, func() { _ = l.Conn.Close() })
	return l.Flush()
}

func (l Lingering) Kick(message string) error {
	if err := l.WritePacket(&packet.Disconnect{Message: message}); err != nil {
		return err
	}
	return l.Close()
}

// send writes packets, each given raw or by name and fields, and flushes them.
func send(a struct {
	Selector
	Packets []struct {
		Raw    []byte
		Name   string
		Fields rpc.Object
	}
}) (any, error) {
	t := a.Tap()
	var batch [][]byte
	for _, given := range a.Packets {
		if given.Name != "" {
			pk, err := codec.Build(given.Name, given.Fields)
			if err != nil {
				return nil, err
			}
			given.Raw = codec.Encode(pk, t.shield.Load())
		}
		batch = append(batch, given.Raw)
	}
	for _, raw := range batch {
		t.report(raw, true)
	}
	for _, raw := range batch {
		_, _ = t.Conn.Write(raw)
	}
	return nil, t.Conn.Flush()
}
