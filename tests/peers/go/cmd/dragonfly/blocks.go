package main

import (
	"context"
	"fmt"

	"github.com/df-mc/dragonfly/server/block"
	"github.com/df-mc/dragonfly/server/block/cube"
	"github.com/df-mc/dragonfly/server/world"

	"peers/internal/rpc"
)

func inOverworld(action func(tx *world.Tx) any) (any, error) {
	return world.Call(context.Background(), srv.World(), func(tx *world.Tx) (any, error) { return action(tx), nil })
}

func place(position cube.Pos, b world.Block) (any, error) {
	return inOverworld(func(tx *world.Tx) any {
		tx.SetBlock(position, b, nil)
		return nil
	})
}

// blockNamed gives the first state of a block.
func blockNamed(name string) (world.Block, bool) {
	for _, b := range world.Blocks() {
		if own, _ := b.EncodeBlock(); own == name {
			return b, true
		}
	}
	return nil, false
}

func init() {
	rpc.Handle("place_sign", func(a struct {
		Position cube.Pos
		Text     string
	}) (any, error) {
		return place(a.Position, block.Sign{Wood: block.OakWood(), Front: block.SignText{Text: a.Text}})
	})
	rpc.Handle("set_block", func(a struct {
		Position cube.Pos
		Name     string
	}) (any, error) {
		b, ok := blockNamed(a.Name)
		if !ok {
			return nil, fmt.Errorf("Dragonfly has no block %q", a.Name)
		}
		return place(a.Position, b)
	})
	rpc.Handle("block", func(a struct{ Position cube.Pos }) (any, error) {
		return inOverworld(func(tx *world.Tx) any {
			b := tx.Block(a.Position)
			name, _ := b.EncodeBlock()
			sign, _ := b.(block.Sign)
			return rpc.Object{"name": name, "text": sign.Front.Text}
		})
	})
}
