// Reports every packet of a connection, and offers the operations that the player and the upstream share.
const { Framer } = require('bedrock-protocol/src/transforms/framer')
const rpc = require('./rpc')

// Larger packets are reported without their fields, which "decode" gives on demand.
const INLINE_LIMIT = 8192

const taps = new Map()

class Tap {
  // `onPacket(name, fields)` runs after the library has handled a packet.
  constructor (key, connection, codec, onPacket) {
    Object.assign(this, { key, connection, codec })
    taps.set(key, this)
    const { readPacket, sendEncryptedBatch, sendDecryptedBatch } = connection
    connection.readPacket = raw => {
      // Bytes left over are reported as an error, and the library still gets the part that it can read.
      const { name, fields, size } = this.report(raw, false)
      if (!size) return
      readPacket.call(connection, raw.subarray(0, size))
      onPacket(name, fields)
    }
    const reporting = send => batch => {
      for (const raw of Framer.getPackets(batch.getBuffer())) this.report(raw, true)
      send.call(connection, batch)
    }
    connection.sendEncryptedBatch = reporting(sendEncryptedBatch)
    connection.sendDecryptedBatch = reporting(sendDecryptedBatch)
    connection.on('close', () => this.closed('connection closed'))
    connection.on('error', error => this.closed(error.message))
  }

  report (raw, sent) {
    const packet = this.codec.decode(raw)
    const fields = raw.length <= INLINE_LIMIT ? packet.fields : undefined
    rpc.emit('packet', { ...packet, fields, sent, conn: this.key, shield: this.codec.shield })
    return packet
  }

  emit (event, fields) {
    rpc.emit(event, { conn: this.key, ...fields })
  }

  closed (reason) {
    this.emit('closed', { reason })
  }

  // Sends one batch of packets, each given raw or by name and fields.
  send (...packets) {
    const batch = packets.map(({ raw, name, fields }) => name ? this.codec.encode(name, fields) : Buffer.from(raw, 'base64'))
    for (const raw of batch) this.connection.sendBuffer(raw)
    this.connection.onTick()
  }
}

rpc.handle('send', ({ conn, packets }) => taps.get(conn).send(...packets))
rpc.handle('close', ({ conn }) => taps.get(conn).connection.close())
rpc.handle('kick', ({ conn, message }) => taps.get(conn).connection.disconnect(message))

module.exports = { Tap }
