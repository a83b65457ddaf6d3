// Package codec converts gophertunnel's packets between bytes, Go values and JSON.
package codec

import (
	"bytes"
	"fmt"
	"reflect"

	"github.com/sandertv/gophertunnel/minecraft/protocol"
	"github.com/sandertv/gophertunnel/minecraft/protocol/packet"

	"peers/internal/rpc"
)

// The packets that each side may send.
var (
	FromServer = packet.NewServerPool()
	FromClient = packet.NewClientPool()
)

func init() {
	rpc.Handle("names", func(struct{}) (any, error) {
		ids := map[string]uint32{}
		for _, pool := range []packet.Pool{FromServer, FromClient} {
			for id, create := range pool {
				ids[typeName(create())] = id
			}
		}
		return ids, nil
	})
	rpc.Handle("decode", func(a struct {
		Raw    []byte
		Sender string
		Shield int32
	}) (any, error) {
		pool := FromServer
		if a.Sender == "client" {
			pool = FromClient
		}
		pk, err := Decode(a.Raw, pool, a.Shield)
		report := Describe(a.Raw, pk, err)
		report["fields"] = ToJSON(pk)
		return report, nil
	})
	rpc.Handle("encode", func(a struct {
		Name   string
		Fields rpc.Object
		Shield int32
	}) (any, error) {
		pk, err := Build(a.Name, a.Fields)
		if err != nil {
			return nil, err
		}
		return Encode(pk, a.Shield), nil
	})
}

// Decode reads one packet with its header. Bytes left over, or an id outside the pool, are an error.
// The packet is never nil: after an error it holds what could be read.
func Decode(raw []byte, pool packet.Pool, shield int32) (pk packet.Packet, err error) {
	buffer := bytes.NewBuffer(raw)
	var header packet.Header
	if err := header.Read(buffer); err != nil {
		return &packet.Unknown{}, err
	}
	create := pool[header.PacketID]
	if create == nil {
		return &packet.Unknown{PacketID: header.PacketID}, fmt.Errorf("this side sends no packet %d", header.PacketID)
	}
	pk = create()
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%v", cause)
		}
	}()
	pk.Marshal(protocol.NewReader(buffer, shield, false))
	if buffer.Len() > 0 {
		return pk, fmt.Errorf("%d bytes left over", buffer.Len())
	}
	return pk, nil
}

// Encode writes one packet with its header.
func Encode(pk packet.Packet, shield int32) []byte {
	var buffer bytes.Buffer
	_ = (&packet.Header{PacketID: pk.ID()}).Write(&buffer)
	pk.Marshal(protocol.NewWriter(&buffer, shield))
	return buffer.Bytes()
}

// Build makes the packet of that name. Fields that are left out are zero.
func Build(name string, fields rpc.Object) (packet.Packet, error) {
	for _, pool := range []packet.Pool{FromServer, FromClient} {
		for _, create := range pool {
			if pk := create(); typeName(pk) == name {
				return pk, FromJSON(fields, pk)
			}
		}
	}
	return nil, fmt.Errorf("no packet %q", name)
}

// Describe is the report of a decoded packet, without its fields.
func Describe(raw []byte, pk packet.Packet, err error) rpc.Object {
	report := rpc.Object{"id": pk.ID(), "name": typeName(pk), "raw": raw}
	if err != nil {
		report["error"] = err.Error()
	}
	return report
}

func typeName(value any) string {
	return reflect.Indirect(reflect.ValueOf(value)).Type().Name()
}
