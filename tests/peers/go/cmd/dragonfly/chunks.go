package main

import (
	"bytes"
	"fmt"

	"github.com/df-mc/dragonfly/server/world"
	"github.com/df-mc/dragonfly/server/world/chunk"
	"github.com/sandertv/gophertunnel/minecraft/nbt"

	"peers/internal/rpc"
)

func init() {
	rpc.Handle("decode_chunk", decodeChunk)
}

// decodeChunk reads the whole payload of a LevelChunk whose block ids are hashes. It reports every block
// but air, the biomes and the block entities.
func decodeChunk(a struct {
	Payload []byte
	Count   int
}) (any, error) {
	registry := world.DefaultBlockRegistry
	registry.Finalize()
	buffer := bytes.NewBuffer(a.Payload)
	decoded, err := chunk.NetworkDecodeBuffer(registry, buffer, a.Count, world.Overworld.Range())
	if err != nil {
		return nil, err
	}

	blocks, biomes := []rpc.Object{}, map[string]bool{}
	for index, sub := range decoded.Sub() {
		bottom := decoded.SubY(int16(index))
		for i := range 4096 {
			x, y, z := uint8(i>>8), uint8(i&15), uint8(i>>4&15)
			biome, ok := world.BiomeByID(int(decoded.Biome(x, bottom+int16(y), z)))
			if !ok {
				return nil, fmt.Errorf("unknown biome in sub-chunk %d", index)
			}
			biomes[biome.String()] = true
			for _, layer := range sub.Layers() {
				id, ok := registry.HashToRuntimeID(layer.At(x, y, z))
				if !ok {
					return nil, fmt.Errorf("no block has the hash %d", int32(layer.At(x, y, z)))
				}
				if name, states, _ := registry.RuntimeIDToState(id); id != registry.AirRuntimeID() {
					at := []int{int(x), int(bottom) + int(y), int(z)}
					blocks = append(blocks, rpc.Object{"at": at, "name": name, "states": states})
				}
			}
		}
	}

	if borders, err := buffer.ReadByte(); err != nil || borders != 0 {
		return nil, fmt.Errorf("no empty list of border blocks")
	}
	entities := []rpc.Object{}
	for buffer.Len() > 0 {
		var entity rpc.Object
		if err := nbt.NewDecoderWithEncoding(buffer, nbt.NetworkLittleEndian).Decode(&entity); err != nil {
			return nil, err
		}
		entities = append(entities, entity)
	}
	return rpc.Object{"blocks": blocks, "biomes": biomes, "entities": entities}, nil
}
