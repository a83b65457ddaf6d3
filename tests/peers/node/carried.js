// Preloaded before main.js: bedrock-protocol's client then hands its batches to the test, in place of RakNet.
const rpc = require('./rpc')

const RAKNET_PREFIX = Buffer.from([0xfe])

class Carrier {
  constructor (options, client) {
    this.client = client
  }

  connect () {
    const { client } = this
    rpc.handle('key', () => client.ecdhKeyPair.privateKey.export({ format: 'der', type: 'pkcs8' }))
    rpc.handle('opened', ({ token }) => {
      client.options.offline = false
      client.multiplayerToken = token
      this.onConnected()
    })
    rpc.handle('arrived', ({ message }) => client.handle(Buffer.concat([RAKNET_PREFIX, Buffer.from(message, 'base64')])))
    rpc.handle('lost', () => this.onCloseConnection('the data channel closed'))
  }

  sendReliable (buffer) {
    rpc.emit('batch', { message: buffer.subarray(RAKNET_PREFIX.length) })
  }

  close () {}
}

const backends = require.resolve('bedrock-protocol/src/rak')
require(backends)
require.cache[backends].exports = () => ({ RakClient: Carrier })
