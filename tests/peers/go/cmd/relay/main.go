// Command relay is a plain gophertunnel proxy with the library's defaults, for the benchmark to compare against.
package main

import (
	"context"
	"time"

	"github.com/sandertv/gophertunnel/minecraft"

	"peers/internal/network"
	"peers/internal/rpc"
)

func main() {
	rpc.Handle("listen", func(a struct {
		network.Site
		Upstream network.Target
	}) (any, error) {
		listener, err := a.Open(minecraft.ListenConfig{})
		if err != nil {
			return nil, err
		}
		go func() {
			for {
				player, err := network.Accept(listener)
				if err != nil {
					return
				}
				go relay(player, a.Upstream)
			}
		}()
		return a.Port, nil
	})
	rpc.Serve()
}

func relay(player *minecraft.Conn, upstream network.Target) {
	defer player.Close()
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	server, err := upstream.Dial(ctx, minecraft.Dialer{IdentityData: player.IdentityData(), ClientData: player.ClientData()})
	if err != nil {
		network.Log.Error("dial", "error", err)
		return
	}
	defer server.Close()
	if player.StartGame(server.GameData()) == nil && server.DoSpawn() == nil {
		go forward(server, player)
		forward(player, server)
	}
}

func forward(from, to *minecraft.Conn) {
	defer to.Close()
	for {
		pk, err := from.ReadPacket()
		if err != nil || to.WritePacket(pk) != nil {
			return
		}
	}
}
