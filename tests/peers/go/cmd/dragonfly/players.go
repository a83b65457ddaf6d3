package main

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/df-mc/dragonfly/server/block/cube"
	"github.com/df-mc/dragonfly/server/entity"
	"github.com/df-mc/dragonfly/server/player"
	"github.com/df-mc/dragonfly/server/player/form"
	"github.com/df-mc/dragonfly/server/world"
	"github.com/go-gl/mathgl/mgl64"

	"peers/internal/rpc"
)

// Who is the argument that names a player.
type Who struct{ Player string }

// with runs an action in the player's world.
func (w Who) with(action func(tx *world.Tx, p *player.Player) (any, error)) (any, error) {
	handle, ok := srv.PlayerByName(w.Player)
	if !ok {
		return nil, fmt.Errorf("%s is not online", w.Player)
	}
	return player.Call(context.Background(), handle, action)
}

// do is with for an action that has no result.
func (w Who) do(action func(p *player.Player)) (any, error) {
	return w.with(func(_ *world.Tx, p *player.Player) (any, error) {
		action(p)
		return nil, nil
	})
}

type saying struct {
	Who
	Text string
}

func init() {
	rpc.Handle("online", func(a Who) (any, error) {
		_, ok := srv.PlayerByName(a.Player)
		return ok, nil
	})
	rpc.Handle("position", func(a Who) (any, error) {
		return a.with(func(_ *world.Tx, p *player.Player) (any, error) { return p.Position(), nil })
	})
	rpc.Handle("kill", func(a Who) (any, error) {
		return a.do(func(p *player.Player) { p.Hurt(1000, entity.VoidDamageSource{}) })
	})
	rpc.Handle("message", func(a saying) (any, error) {
		return a.do(func(p *player.Player) { p.Message(a.Text) })
	})
	rpc.Handle("disconnect", func(a saying) (any, error) {
		return a.do(func(p *player.Player) { p.Disconnect(a.Text) })
	})
	rpc.Handle("transfer", func(a struct {
		Who
		Address string
	}) (any, error) {
		return a.with(func(_ *world.Tx, p *player.Player) (any, error) { return nil, p.Transfer(a.Address) })
	})
	rpc.Handle("teleport", func(a struct {
		Who
		Position mgl64.Vec3
	}) (any, error) {
		return a.do(func(p *player.Player) { p.Teleport(a.Position) })
	})
	rpc.Handle("change_dimension", changeDimension)
	rpc.Handle("send_form", func(a menu) (any, error) {
		return a.do(func(p *player.Player) { p.SendForm(a) })
	})
}

func changeDimension(a struct {
	Who
	Dimension string
}) (any, error) {
	destination := map[string]*world.World{"overworld": srv.World(), "nether": srv.Nether(), "end": srv.End()}[a.Dimension]
	if destination == nil {
		return nil, fmt.Errorf("no dimension %q", a.Dimension)
	}
	handle, err := a.with(func(tx *world.Tx, p *player.Player) (any, error) { return tx.RemoveEntity(p), nil })
	if err != nil {
		return nil, err
	}
	return world.Call(context.Background(), destination, func(tx *world.Tx) (any, error) {
		// Dragonfly deadlocks if it has to load the chunk under a player while it is showing them another.
		tx.Block(cube.Pos{0, tx.Range().Min(), 0})
		arrived := tx.AddEntity(handle.(*world.EntityHandle)).(*player.Player)
		arrived.Teleport(mgl64.Vec3{0.5, float64(tx.Range().Min() + 4), 0.5})
		return nil, nil
	})
}

// menu is a form that reports its answer: the button's index, or null when it was closed.
type menu struct {
	Who
	Title   string
	Buttons []string
}

func (m menu) MarshalJSON() ([]byte, error) {
	buttons := make([]form.Button, len(m.Buttons))
	for i, label := range m.Buttons {
		buttons[i] = form.NewButton(label, "")
	}
	return json.Marshal(rpc.Object{"type": "form", "title": m.Title, "content": "", "elements": buttons})
}

func (m menu) SubmitJSON(answer []byte, _ form.Submitter, _ *world.Tx) error {
	var index *int
	if len(answer) > 0 {
		if err := json.Unmarshal(answer, &index); err != nil {
			return err
		}
	}
	rpc.Emit("answer", rpc.Object{"player": m.Player, "answer": index})
	return nil
}
