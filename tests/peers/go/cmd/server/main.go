// Command server is a plain gophertunnel server. It spawns players into nothing, and a test scripts the rest.
package main

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/sandertv/gophertunnel/minecraft"
	"github.com/sandertv/gophertunnel/minecraft/protocol"
	"github.com/sandertv/gophertunnel/minecraft/protocol/packet"

	"peers/internal/codec"
	"peers/internal/network"
	"peers/internal/rpc"
	"peers/internal/tap"
)

type listenArgs struct {
	network.Site
	Compression    string
	LongerSettings bool `json:"longer_settings"`
	// Items is the item registry: runtime ids by name.
	Items map[string]int16
}

func main() {
	rpc.Handle("listen", listen)
	rpc.Serve()
}

func listen(a listenArgs) (any, error) {
	version := network.Pose(a.Announce, a.LongerSettings)
	codec.FromServer[packet.IDNetworkSettings] = version.Packets(false)[packet.IDNetworkSettings]
	server := tap.Server{Site: &a.Site}
	listener, err := a.Open(minecraft.ListenConfig{
		StatusProvider:      minecraft.NewStatusProvider("Plain server", "gophertunnel"),
		AcceptedProtocols:   []minecraft.Protocol{version},
		Compression:         network.Compressions[a.Compression],
		AllowUnknownPackets: true,
		PacketFunc:          server.Observe,
	})
	if err != nil {
		return nil, err
	}
	game := minecraft.GameData{
		EntityUniqueID: 1, EntityRuntimeID: 1, BaseGameVersion: "*",
		PlayerPosition: mgl32.Vec3{0.5, 65.62, 0.5}, ServerAuthoritativeInventory: true,
	}
	for name, id := range a.Items {
		game.Items = append(game.Items, protocol.ItemEntry{Name: name, RuntimeID: id})
	}
	go func() {
		for {
			conn, err := server.Accept(listener)
			if err != nil {
				return
			}
			go serve(conn, game)
		}
	}()
	return a.Port, nil
}

func serve(conn *minecraft.Conn, game minecraft.GameData) {
	defer conn.Close()
	err := conn.StartGame(game)
	if err == nil {
		tap.Spawned(conn.RemoteAddr())
	}
	for err == nil {
		_, err = conn.ReadBytes()
	}
}
