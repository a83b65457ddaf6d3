// A bedrock-protocol client that answers the login as a retail client does: createClient skips the pack stack.
const { Client } = require('bedrock-protocol/src/client')
const { Tap } = require('./tap')

const JOIN_TIME = 120_000

function join (codec, { port, name, xuid, announce, client_data: skinData, blob_cache: blobCache }) {
  const client = new Client({
    host: '127.0.0.1',
    port,
    username: name,
    version: codec.version,
    skinData,
    deviceOS: skinData.DeviceOS ?? 1,
    offline: true,
    connectTimeout: JOIN_TIME
  })
  if (announce) client.options.protocolVersion = announce
  client.on('session', profile => { profile.xuid = xuid })
  const send = (name, fields) => tap.send({ name, fields })
  const answerPacks = (status, word) =>
    send('resource_pack_client_response', { response_status: status, response_status_name: word })
  const tap = new Tap('player', client, codec, (name, fields) => {
    if (name === 'play_status' && fields.status === 'login_success') {
      send('client_cache_status', { enabled: blobCache })
    } else if (name === 'play_status' && fields.status !== 'player_spawn') {
      tap.closed(fields.status)
    } else if (name === 'resource_packs_info') {
      answerPacks('have_all_packs', 'downloadingfinished')
    } else if (name === 'resource_pack_stack') {
      answerPacks('completed', 'resourcepackstackfinished')
    } else if (name === 'start_game') {
      send('request_chunk_radius', { chunk_radius: 8, max_radius: 8 })
    } else if (name === 'network_stack_latency' && fields.needs_response) {
      send('network_stack_latency', { timestamp: BigInt.asUintN(64, BigInt(fields.timestamp) * 1_000_000n) })
    }
  })
  client.on('spawn', () => tap.emit('spawn'))
  client.connect()
}

module.exports = { join }
