package codec

import (
	"encoding/json"
	"fmt"
	"reflect"
	"strconv"
	"strings"

	"github.com/google/uuid"
	"github.com/sandertv/gophertunnel/minecraft/protocol"
	"github.com/sandertv/gophertunnel/minecraft/protocol/packet"

	"peers/internal/rpc"
)

// What "$type" can name.
var types = map[string]reflect.Type{}

// Register lets "$type" name the types of these values.
func Register(values ...any) {
	for _, value := range values {
		types[typeName(value)] = reflect.TypeOf(value)
	}
}

func init() {
	Register(
		uint8(0), int16(0), int32(0), uint32(0), int64(0), float32(0), float64(0),
		&protocol.NormalTransactionData{}, &protocol.MismatchTransactionData{},
		&protocol.UseItemTransactionData{}, &protocol.UseItemOnEntityTransactionData{},
		&protocol.ReleaseItemTransactionData{},
		&protocol.InvalidItemDescriptor{}, &protocol.DefaultItemDescriptor{},
		&protocol.MoLangItemDescriptor{}, &protocol.ItemTagItemDescriptor{},
		&protocol.TakeStackRequestAction{}, &protocol.PlaceStackRequestAction{},
		&protocol.SwapStackRequestAction{}, &protocol.DropStackRequestAction{},
		&protocol.DestroyStackRequestAction{}, &protocol.ConsumeStackRequestAction{},
		&protocol.CreateStackRequestAction{}, &protocol.LabTableCombineStackRequestAction{},
		&protocol.BeaconPaymentStackRequestAction{}, &protocol.MineBlockStackRequestAction{},
		&protocol.CraftRecipeStackRequestAction{}, &protocol.AutoCraftRecipeStackRequestAction{},
		&protocol.CraftCreativeStackRequestAction{}, &protocol.CraftRecipeOptionalStackRequestAction{},
		&protocol.CraftGrindstoneRecipeStackRequestAction{}, &protocol.CraftLoomRecipeStackRequestAction{},
		&protocol.CraftNonImplementedStackRequestAction{}, &protocol.CraftResultsDeprecatedStackRequestAction{},
	)
}

// FromJSON fills what target points to from decoded JSON in the shape that ToJSON gives.
//
// In NBT and other untyped places, a whole number is an int32 and any other a float32, unless it is written
// as {"$type": "uint8", "value": 1}.
func FromJSON(source, target any) error {
	return fill(reflect.ValueOf(target).Elem(), source)
}

func fill(v reflect.Value, source any) error {
	if source == nil {
		return nil
	}
	switch target := v.Addr().Interface().(type) {
	case *[]byte, *uuid.UUID:
		return viaText(source, target)
	case *protocol.InputFlags:
		var flags []int32
		err := viaText(source, &flags)
		*target = protocol.NewInputFlagsFromIDs(packet.InputFlagCount, flags)
		return err
	}
	object, isObject := source.(rpc.Object)
	list, isList := source.([]any)
	switch kind := v.Kind(); {
	case isOptional(v.Type()):
		private(v, "set").SetBool(true)
		return fill(private(v, "val"), source)
	case kind == reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		return fill(v.Elem(), source)
	case kind == reflect.Interface:
		return fillInterface(v, source)
	case kind == reflect.Struct && isObject:
		return fillStruct(v, object)
	case kind == reflect.Map && isObject:
		return fillMap(v, object)
	case kind == reflect.Slice && isList:
		v.Set(reflect.MakeSlice(v.Type(), len(list), len(list)))
		for i, element := range list {
			if err := fill(v.Index(i), element); err != nil {
				return fmt.Errorf("%d: %w", i, err)
			}
		}
		return nil
	}
	return viaText(source, v.Addr().Interface())
}

func fillStruct(v reflect.Value, object rpc.Object) error {
	for key, value := range object {
		if _, overridden := object["$"+key]; overridden || key == "$type" {
			continue
		}
		field := v.FieldByName(strings.TrimPrefix(key, "$"))
		if !field.CanSet() {
			return fmt.Errorf("%s has no field %s", v.Type().Name(), key)
		}
		if err := fill(field, value); err != nil {
			return fmt.Errorf("%s: %w", key, err)
		}
	}
	return nil
}

func fillMap(v reflect.Value, object rpc.Object) error {
	v.Set(reflect.MakeMap(v.Type()))
	for name, source := range object {
		key := reflect.ValueOf(name)
		if v.Type().Key().Kind() != reflect.String {
			number, err := strconv.Atoi(name)
			if err != nil {
				return err
			}
			key = reflect.ValueOf(number).Convert(v.Type().Key())
		}
		value := reflect.New(v.Type().Elem()).Elem()
		if err := fill(value, source); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		v.SetMapIndex(key, value)
	}
	return nil
}

func fillInterface(v reflect.Value, source any) error {
	concrete := reflect.TypeOf(source)
	switch value := source.(type) {
	case json.Number:
		concrete = types["int32"]
		if _, err := value.Int64(); err != nil {
			concrete = types["float32"]
		}
	case rpc.Object:
		if name, named := value["$type"].(string); named {
			if concrete = types[name]; concrete == nil {
				return fmt.Errorf("no type %q; see codec.Register", name)
			}
			if number, ok := value["value"]; ok {
				source = number
			}
		}
	}
	if !concrete.AssignableTo(v.Type()) {
		return fmt.Errorf(`"$type" must name a %s`, v.Type().Name())
	}
	inner := reflect.New(concrete).Elem()
	err := fill(inner, source)
	v.Set(inner)
	return err
}

func viaText(source, target any) error {
	text, err := json.Marshal(source)
	if err != nil {
		return err
	}
	return json.Unmarshal(text, target)
}
