package main

import (
	"fmt"

	"github.com/df-mc/dragonfly/server/entity"
	"github.com/df-mc/dragonfly/server/item"
	"github.com/df-mc/dragonfly/server/item/inventory"
	"github.com/df-mc/dragonfly/server/player"
	"github.com/df-mc/dragonfly/server/world"
	"github.com/go-gl/mathgl/mgl64"

	"peers/internal/codec"
	"peers/internal/rpc"
)

// Stack is the arguments that describe an item.
type Stack struct {
	Item  string
	Count int
	Name  string
	// Enchant holds levels by enchantment id.
	Enchant map[int]int
}

func (s Stack) make() item.Stack {
	kind, ok := world.ItemByName(s.Item, 0)
	if !ok {
		panic(fmt.Sprintf("Dragonfly has no item %q", s.Item))
	}
	stack := item.NewStack(kind, s.Count)
	if s.Name != "" {
		stack = stack.WithCustomName(s.Name)
	}
	for id, level := range s.Enchant {
		enchantment, ok := item.EnchantmentByID(id)
		if !ok {
			panic(fmt.Sprintf("Dragonfly has no enchantment %d", id))
		}
		stack = stack.WithForcedEnchantments(item.NewEnchantment(enchantment, level))
	}
	return stack
}

func describe(stack item.Stack) any {
	if stack.Empty() {
		return nil
	}
	name, _ := stack.Item().EncodeItem()
	return rpc.Object{"name": name, "count": stack.Count(), "nbt": codec.ToJSON(item.WriteNBT(stack, false))}
}

func windows(p *player.Player) map[string]*inventory.Inventory {
	data := p.Data()
	return map[string]*inventory.Inventory{
		"inventory": data.Inventory, "offhand": data.OffHand, "armour": data.Armour.Inventory(),
	}
}

func init() {
	world.RegisterItem(shield{})
	rpc.Handle("give", func(a struct {
		Who
		Stack
		Window string
		Slot   int
	}) (any, error) {
		stack := a.make()
		return a.with(func(_ *world.Tx, p *player.Player) (any, error) {
			return nil, windows(p)[a.Window].SetItem(a.Slot, stack)
		})
	})
	rpc.Handle("inventory", func(a Who) (any, error) {
		return a.with(func(_ *world.Tx, p *player.Player) (any, error) {
			contents := map[string][]any{}
			for name, window := range windows(p) {
				for _, stack := range window.Slots() {
					contents[name] = append(contents[name], describe(stack))
				}
			}
			return contents, nil
		})
	})
	rpc.Handle("drop_item", func(a struct {
		Stack
		Position mgl64.Vec3
	}) (any, error) {
		dropped := entity.NewItem(world.EntitySpawnOpts{Position: a.Position}, a.make())
		return inOverworld(func(tx *world.Tx) any {
			tx.AddEntity(dropped)
			return nil
		})
	})
	rpc.Handle("ground_items", func(struct{}) (any, error) {
		return inOverworld(func(tx *world.Tx) any {
			items := []any{}
			for e := range tx.Entities() {
				if e.H().Type() == entity.ItemType {
					items = append(items, describe(e.(*entity.Ent).Behaviour().(*entity.ItemBehaviour).Item()))
				}
			}
			return items
		})
	})
}

// shield stands in for an item that Dragonfly lacks. It matters because its wire format is like no other's.
type shield struct{}

func (shield) EncodeItem() (string, int16) { return "minecraft:shield", 0 }
func (shield) MaxCount() int               { return 1 }
func (shield) OffHand() bool               { return true }
