// Command registries prints Dragonfly's biomes and entity types as JSON, for scripts/bedrock_registries.py.
package main

import (
	"encoding/json"
	"log"
	"os"

	"github.com/df-mc/dragonfly/server/entity"
	"github.com/df-mc/dragonfly/server/world"
	_ "github.com/df-mc/dragonfly/server/world/biome"
)

func main() {
	definitions, words := world.BiomeDefinitions()
	var biomes []map[string]any
	for _, biome := range definitions {
		indices, _ := biome.Tags.Value()
		tags := []string{}
		for _, index := range indices {
			tags = append(tags, words[index])
		}
		biomes = append(biomes, map[string]any{
			"name":         words[biome.NameIndex],
			"tags":         tags,
			"temperature":  biome.Temperature,
			"downfall":     biome.Downfall,
			"foliage_snow": biome.FoliageSnow,
			"depth":        biome.Depth,
			"scale":        biome.Scale,
			"water_color":  biome.MapWaterColour,
			"rain":         biome.Rain,
		})
	}
	var actors []string
	for _, kind := range entity.DefaultRegistry.Types() {
		actors = append(actors, kind.EncodeEntity())
	}
	if err := json.NewEncoder(os.Stdout).Encode(map[string]any{"biomes": biomes, "actors": actors}); err != nil {
		log.Fatal(err)
	}
}
