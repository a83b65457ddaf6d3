package main

import (
	"math/rand/v2"
	"strings"
	"time"

	"github.com/sandertv/gophertunnel/minecraft"
	"github.com/sandertv/gophertunnel/minecraft/protocol"
	"github.com/sandertv/gophertunnel/minecraft/protocol/packet"

	"peers/internal/codec"
	"peers/internal/network"
)

const (
	movingEntities = 10
	// Walking at 4.3 m/s with a view distance of 8 uncovers 17 chunks every 3.7 s.
	ticksPerChunk = 4
	// A newcomer gets the whole disc of that radius, as fast as the server can send it.
	chunksOnArrival = 200
	newcomerPrefix  = "new"
)

var world = minecraft.GameData{
	EntityUniqueID: 1, EntityRuntimeID: 1, BaseGameVersion: "*",
	Items: []protocol.ItemEntry{
		{Name: "minecraft:book", RuntimeID: 1}, {Name: "minecraft:bell", RuntimeID: 2},
		{Name: "minecraft:feather", RuntimeID: 3}, {Name: "minecraft:shield", RuntimeID: 4},
	},
}

func listen(site network.Site) (any, error) {
	site.AnyGUID = true
	listener, err := site.Open(minecraft.ListenConfig{FlushRate: manualFlush})
	if err != nil {
		return nil, err
	}
	go func() {
		for {
			conn, err := network.Accept(listener)
			if err != nil {
				return
			}
			go serve(conn)
		}
	}()
	return site.Port, nil
}

func serve(conn *minecraft.Conn) {
	defer conn.Close()
	if conn.StartGame(world) != nil {
		return
	}
	go sendWorld(conn)
	for {
		raw, err := conn.ReadBytes()
		if err != nil {
			return
		}
		switch idOf(raw) {
		case packet.IDPlayerAuthInput:
			count(func(c *counts) { c.Inputs++ })
		case packet.IDNetworkStackLatency:
			probe, _ := codec.Decode(raw, codec.FromClient, 0)
			send(conn, probe)
		case packet.IDInventoryTransaction:
			send(conn, &packet.InventoryContent{Content: make([]protocol.ItemInstance, 36)})
		}
	}
}

// sendWorld ticks at the same moments for every player, as a server's main loop does.
func sendWorld(conn *minecraft.Conn) {
	if strings.HasPrefix(conn.IdentityData().DisplayName, newcomerPrefix) {
		for number := range chunksOnArrival / 4 {
			send(conn, chunk(4*number), chunk(4*number+1), chunk(4*number+2), chunk(4*number+3))
		}
	}
	<-begun
	offset := rand.N(ticksPerChunk)
	everyTick(time.Now().Truncate(tick), func(number int) bool {
		var batch []packet.Packet
		doing := now()
		if !doing.Ticking {
			return false
		}
		for entity := 0; entity < movingEntities; entity++ {
			batch = append(batch, &packet.MoveActorDelta{
				EntityRuntimeID: uint64(100 + entity),
				PositionX:       protocol.Option(100 * rand.Float32()),
				PositionZ:       protocol.Option(100 * rand.Float32()),
				RotationY:       protocol.Option(360 * rand.Float32()),
				RotationYHead:   protocol.Option(360 * rand.Float32()),
				OnGround:        true,
			})
		}
		if doing.Walking && number%ticksPerChunk == offset {
			batch = append(batch, chunk(number))
		}
		return send(conn, batch...)
	})
}

func chunk(number int) packet.Packet {
	return &packet.LevelChunk{
		Position: protocol.ChunkPos{int32(number), 0}, SubChunkCount: subChunks, RawPayload: terrain[number%len(terrain)],
	}
}

const subChunks = 8

var terrain = makeTerrain()

// makeTerrain gives chunks of stone up to sea level, in which about a fifth of the blocks are veins and caves.
func makeTerrain() (chunks [16][]byte) {
	random := rand.New(rand.NewPCG(1, 1))
	for i := range chunks {
		var payload []byte
		for y := range subChunks {
			blocks := make([]byte, 2048) // four bits each
			for range 200 {
				kind, start := byte(1+random.IntN(15)), random.IntN(4096-8)
				for at, end := start, start+1+random.IntN(8); at < end; at++ {
					shift := at % 2 * 4
					blocks[at/2] = blocks[at/2]&^(0xf<<shift) | kind<<shift
				}
			}
			payload = append(append(payload, 9, 1, byte(y-4), 4<<1|1), blocks...)
			payload = append(payload, 16<<1)
			for kind := range 16 {
				payload = append(payload, byte(2*kind))
			}
		}
		payload = append(payload, 1, 2) // plains
		for range 23 {
			payload = append(payload, 0xff)
		}
		chunks[i] = append(payload, 0)
	}
	return chunks
}
