// node relay.js: bedrock-protocol's Relay with its defaults, for the benchmark to compare against.
const rpc = require('./rpc')
const { Relay } = require('bedrock-protocol')
const { gameVersion } = require('./codec')

rpc.handle('listen', async ({ port, protocol, upstream }) => {
  const host = '127.0.0.1'
  const destination = { host, port: upstream.port }
  await new Relay({ host, port, destination, version: gameVersion(protocol), offline: true, maxPlayers: 100 }).listen()
  return port
})
rpc.serve()
