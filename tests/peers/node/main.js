// node main.js PROTOCOL: npm's bedrock-protocol as a player, an upstream, or only a decoder and encoder.
const rpc = require('./rpc')
const { Codec } = require('./codec')

// The codec comes first: the library's Client and Server take its layouts when they are loaded.
const codec = new Codec(Number(process.argv[2]))

rpc.handle('join', args => require('./player').join(codec, args))
rpc.handle('listen', args => require('./upstream').listen(codec, args))
rpc.handle('names', () => Object.fromEntries(Object.entries(codec.names).map(([id, name]) => [name, Number(id)])))
rpc.handle('decode', ({ raw, shield }) => codec.withShield(shield, () => codec.decode(Buffer.from(raw, 'base64'))))
rpc.handle('encode', ({ name, fields, shield }) => codec.withShield(shield, () => codec.encode(name, fields)))
rpc.serve()
