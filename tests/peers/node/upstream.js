// A bedrock-protocol server. It spawns players into nothing, and a test scripts the rest.
const { Server } = require('bedrock-protocol/src/server')
const { Tap } = require('./tap')

function spawnSequence (items) {
  const itemstates = Object.entries(items).map(([name, id]) => ({ name, runtime_id: id }))
  const game = { entity_id: 1, runtime_entity_id: 1, player_position: { x: 0.5, y: 65.62, z: 0.5 }, game_version: '*' }
  return {
    client_to_server_handshake: [{ name: 'resource_packs_info' }],
    have_all_packs: [{ name: 'resource_pack_stack', fields: { game_version: '*' } }],
    completed: [{ name: 'start_game', fields: game }, { name: 'item_registry', fields: { itemstates } }],
    request_chunk_radius: [
      { name: 'chunk_radius_update', fields: { chunk_radius: 4 } },
      { name: 'play_status', fields: { status: 'player_spawn' } }
    ]
  }
}

async function listen (codec, { port, items, announce }) {
  const server = new Server({ host: '127.0.0.1', port, version: codec.version, offline: true, maxPlayers: 50 })
  if (announce) server.options.protocolVersion = server.advertisement.protocol = announce
  const answers = spawnSequence(items)
  let connections = 0
  server.on('connect', player => {
    const tap = new Tap(String(++connections), player, codec, (name, fields) => {
      const answer = answers[fields.response_status ?? name]
      if (answer) tap.send(...answer)
    })
    player.on('join', () => tap.emit('login', { identity: { ...player.profile, client_data: player.skinData } }))
    player.on('spawn', () => tap.emit('spawn'))
  })
  await server.listen()
  return port
}

module.exports = { listen }
