package network

import (
	"github.com/sandertv/gophertunnel/minecraft"
	"github.com/sandertv/gophertunnel/minecraft/protocol"
	"github.com/sandertv/gophertunnel/minecraft/protocol/packet"
)

// Version is gophertunnel's own protocol, posing as a later release.
type Version struct {
	minecraft.Protocol
	// Number is announced in place of the true one, unless it is 0.
	Number int32
	// LongerSettings appends a byte to NetworkSettings, as the 26.70 preview does.
	LongerSettings bool
}

// Pose makes a Version.
func Pose(number int32, longerSettings bool) Version {
	return Version{minecraft.DefaultProtocol, number, longerSettings}
}

func (v Version) ID() int32 {
	if v.Number != 0 {
		return v.Number
	}
	return v.Protocol.ID()
}

func (v Version) Packets(listener bool) packet.Pool {
	pool := v.Protocol.Packets(listener)
	if v.LongerSettings {
		pool[packet.IDNetworkSettings] = func() packet.Packet { return &NetworkSettings{} }
	}
	return pool
}

func (v Version) ConvertToLatest(pk packet.Packet, _ *minecraft.Conn) []packet.Packet {
	if longer, ok := pk.(*NetworkSettings); ok {
		pk = &longer.NetworkSettings
	}
	return []packet.Packet{pk}
}

func (v Version) ConvertFromLatest(pk packet.Packet, _ *minecraft.Conn) []packet.Packet {
	if settings, ok := pk.(*packet.NetworkSettings); ok && v.LongerSettings {
		pk = &NetworkSettings{NetworkSettings: *settings}
	}
	return []packet.Packet{pk}
}

// NetworkSettings is the longer layout.
type NetworkSettings struct {
	packet.NetworkSettings
	RecoveryProfile uint8
}

func (pk *NetworkSettings) Marshal(io protocol.IO) {
	pk.NetworkSettings.Marshal(io)
	io.Uint8(&pk.RecoveryProfile)
}
