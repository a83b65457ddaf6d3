// Command dragonfly is a real Dragonfly server with a flat world, in survival mode.
package main

import (
	"archive/zip"
	"bytes"
	"math/rand/v2"

	"github.com/df-mc/dragonfly/server"
	"github.com/df-mc/dragonfly/server/block/cube"
	"github.com/df-mc/dragonfly/server/cmd"
	"github.com/df-mc/dragonfly/server/player/chat"
	"github.com/df-mc/dragonfly/server/player/playerdb"
	"github.com/df-mc/dragonfly/server/session"
	"github.com/df-mc/dragonfly/server/world"
	"github.com/sandertv/gophertunnel/minecraft"
	"github.com/sandertv/gophertunnel/minecraft/resource"

	"peers/internal/network"
	"peers/internal/rpc"
	"peers/internal/tap"
)

// srv is nil until "listen".
var srv *server.Server

type listenArgs struct {
	network.Site
	Compression string
	Pack        bool
	// Folder keeps players' saved data.
	Folder string
}

func main() {
	rpc.Handle("listen", listen)
	rpc.Serve()
}

func listen(a listenArgs) (any, error) {
	players, err := playerdb.NewProvider(a.Folder)
	if err != nil {
		return nil, err
	}
	taps := tap.Server{Site: &a.Site}
	config := minecraft.ListenConfig{
		StatusProvider: minecraft.NewStatusProvider("Dragonfly Server", "Dragonfly"),
		Compression:    network.Compressions[a.Compression],
		PacketFunc:     taps.Observe,
	}
	if a.Pack {
		config.ResourcePacks, config.TexturePacksRequired = []*resource.Pack{noisePack()}, true
	}
	opened, err := a.Open(config)
	if err != nil {
		return nil, err
	}
	srv = server.Config{
		Log:             network.Log,
		AuthDisabled:    true,
		MaxChunkRadius:  3,
		RandomTickSpeed: -1,
		PlayerProvider:  players,
		JoinMessage:     chat.MessageJoin,
		Listeners: []func(server.Config) (server.Listener, error){
			func(server.Config) (server.Listener, error) { return listener{opened, taps}, nil },
		},
	}.New()
	srv.World().SetDefaultGameMode(world.GameModeSurvival)
	srv.World().SetSpawn(cube.Pos{0, -60, 0})
	cmd.Register(cmd.New("echo", "Repeats a message.", nil, echo{}))
	srv.Listen()
	go func() {
		for p := range srv.Accept() {
			tap.Spawned(p.Addr())
		}
	}()
	return a.Port, nil
}

// listener is Dragonfly's own, with a tap on it.
type listener struct {
	*minecraft.Listener
	taps tap.Server
}

func (l listener) Accept() (session.Conn, error) {
	conn, err := l.taps.Accept(l.Listener)
	return tap.Lingering{Conn: conn}, err
}

func (l listener) Disconnect(conn session.Conn, reason string) error {
	return conn.(tap.Lingering).Kick(reason)
}

// echo gives the server a command of its own.
type echo struct{ Message cmd.Varargs }

func (e echo) Run(_ cmd.Source, output *cmd.Output, _ *world.Tx) {
	output.Print(e.Message)
}

// noisePack is a resource pack that doesn't compress, and takes several chunks to download.
func noisePack() *resource.Pack {
	noise := make([]byte, 300_000)
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise)
	var buffer bytes.Buffer
	archive := zip.NewWriter(&buffer)
	manifest, _ := archive.Create("manifest.json")
	_, _ = manifest.Write([]byte(`{"format_version": 2,
		"header": {"name": "Noise", "uuid": "5c2f8d1e-0b7a-4c39-9e54-3a1d6f7b8c90", "version": [1, 0, 0]},
		"modules": [{"type": "resources", "uuid": "7e4a9b3c-2d1f-4e68-8a70-5b3c8d9e0f12", "version": [1, 0, 0]}]}`))
	file, _ := archive.Create("noise.bin")
	_, _ = file.Write(noise)
	_ = archive.Close()
	pack, err := resource.Read(&buffer)
	if err != nil {
		panic(err)
	}
	return pack
}
