package codec

import (
	"fmt"
	"math"
	"reflect"
	"strings"
	"unsafe"

	"github.com/google/uuid"
	"github.com/sandertv/gophertunnel/minecraft/protocol"

	"peers/internal/rpc"
)

// ToJSON gives a value that encoding/json can write, and FromJSON can read back.
//
// An Optional is null or its value, a set of flags is a list of numbers, and a struct in an interface field
// names itself in "$type". NBT loses its number types, so an item also has them in "$NBTData".
func ToJSON(value any) any {
	return export(reflect.ValueOf(value), false)
}

func export(v reflect.Value, typed bool) any {
	switch value := v.Interface().(type) {
	case []byte:
		return append([]byte{}, value...)
	case uuid.UUID:
		return value.String()
	case protocol.InputFlags:
		return setBits(value.Len(), value.Load)
	case protocol.Bitset:
		return setBits(value.Len(), value.Load)
	}
	switch v.Kind() {
	case reflect.Pointer:
		if v.IsNil() {
			return nil
		}
		return export(v.Elem(), typed)
	case reflect.Interface:
		return exportInterface(v, typed)
	case reflect.Struct:
		return exportStruct(v, typed)
	case reflect.Slice, reflect.Array:
		list := make([]any, v.Len())
		for i := range list {
			list[i] = export(v.Index(i), typed)
		}
		return list
	case reflect.Map:
		object := rpc.Object{}
		for key, value := range v.Seq2() {
			object[fmt.Sprint(key)] = export(value, typed)
		}
		return object
	case reflect.Float32, reflect.Float64:
		if f := v.Float(); math.IsNaN(f) || math.IsInf(f, 0) {
			return fmt.Sprint(f)
		}
	}
	return v.Interface()
}

func exportInterface(v reflect.Value, typed bool) any {
	if v.IsNil() {
		return nil
	}
	inner := reflect.Indirect(v.Elem())
	result := export(inner, typed)
	if object, ok := result.(rpc.Object); ok && inner.Kind() == reflect.Struct {
		object["$type"] = inner.Type().Name()
	} else if typed && (inner.CanInt() || inner.CanUint() || inner.CanFloat()) {
		return rpc.Object{"$type": inner.Type().Name(), "value": result}
	}
	return result
}

func exportStruct(v reflect.Value, typed bool) any {
	if isOptional(v.Type()) {
		copied := reflect.New(v.Type()).Elem()
		copied.Set(v)
		if !private(copied, "set").Bool() {
			return nil
		}
		return export(private(copied, "val"), typed)
	}
	object := rpc.Object{}
	for _, field := range reflect.VisibleFields(v.Type()) {
		if field.IsExported() && !field.Anonymous {
			object[field.Name] = export(v.FieldByIndex(field.Index), typed)
		}
	}
	if item, ok := v.Interface().(protocol.ItemStack); ok && len(item.NBTData) > 0 {
		object["$NBTData"] = export(reflect.ValueOf(item.NBTData), true)
	}
	return object
}

func setBits(size int, isSet func(int) bool) []int {
	bits := []int{}
	for i := range size {
		if isSet(i) {
			bits = append(bits, i)
		}
	}
	return bits
}

func isOptional(t reflect.Type) bool {
	return strings.HasPrefix(t.Name(), "Optional[")
}

// Private points to an unexported field of the struct that target points to.
func Private[T any](target any, name string) *T {
	return private(reflect.ValueOf(target).Elem(), name).Addr().Interface().(*T)
}

func private(v reflect.Value, name string) reflect.Value {
	field := v.FieldByName(name)
	return reflect.NewAt(field.Type(), unsafe.Pointer(field.UnsafeAddr())).Elem()
}
