// bedrock-protocol's layouts for one protocol number, strict in reading and forgiving in writing.
const minecraftData = require('minecraft-data')
const serializers = require('bedrock-protocol/src/transforms/serializer')
const { FullPacketParser, Serializer } = require('protodef')

const LONG = /^(l?[iu]64|varint64|zigzag64)$/
const ZEROS = {
  bool: false,
  void: undefined,
  uuid: '00000000-0000-0000-0000-000000000000',
  nbt: { type: 'compound', name: '', value: {} },
  lnbt: { type: 'compound', name: '', value: {} },
  nbtLoop: [],
  pstring: '',
  bitflags: {},
  bitfield: {}
}

function gameVersion (protocol) {
  const known = minecraftData.versions.bedrock.find(v => v.version === protocol)
  if (!known) throw new Error(`minecraft-data has no protocol ${protocol}`)
  return known.minecraftVersion
}

class Codec {
  constructor (protocol) {
    this.version = gameVersion(protocol)
    this.types = minecraftData('bedrock_' + this.version).protocol.types
    this.names = this.types.mcpe_packet[1][0].type[1].mappings
    this.layouts = serializers.createProtocol(this.version)
    this.useShield(0x7fff)
    // Compiling the layouts takes a second, and every Client and Server would do it twice more.
    serializers.createSerializer = () => new Serializer(this.layouts, 'mcpe_packet')
    serializers.createDeserializer = () => new FullPacketParser(this.layouts, 'mcpe_packet')
  }

  useShield (id) {
    this.shield = id
    this.layouts.setVariable('ShieldItemID', id)
  }

  withShield (id, action) {
    const own = this.shield
    this.useShield(id)
    try {
      return action()
    } finally {
      this.useShield(own)
    }
  }

  // Reads one packet with its header. Bytes left over are an error.
  decode (raw) {
    const id = (raw[0] & 0x7f | (raw[0] & 0x80 ? raw[1] << 7 : 0)) & 0x3ff
    const name = this.names[id] ?? 'unknown'
    const report = { id, name, raw, fields: {} }
    try {
      const { value, size } = this.layouts.read(raw, 0, 'mcpe_packet')
      report.fields = value.params ?? {}
      if (name !== 'unknown') report.size = size
      if (size !== raw.length) report.error = `${raw.length - size} bytes left over`
      if (name === 'unknown') report.error = `no packet ${id}`
    } catch (error) {
      report.error = error.message
    }
    const shield = report.fields.itemstates?.find(item => item.name === 'minecraft:shield')
    if (shield) this.useShield(shield.runtime_id)
    return report
  }

  // Writes one packet with its header. Fields that are left out are zero, empty, absent or the first option.
  encode (name, fields) {
    if (!this.types['packet_' + name]) throw new Error(`no packet ${name}`)
    const params = this.complete('packet_' + name, fields, [])
    return this.layouts.createPacketBuffer('mcpe_packet', { name, params })
  }

  complete (type, given, scopes) {
    const [kind, options] = Array.isArray(type) ? type : [type]
    switch (kind) {
      case 'container': {
        const object = { ...given }
        for (const field of options) {
          const value = this.complete(field.type, field.anon ? object : object[field.name], [object, ...scopes])
          Object.assign(object, field.anon ? value : { [field.name]: value })
        }
        return object
      }
      case 'switch': {
        const steps = options.compareTo.split('/')
        const path = steps.at(-1).split('.')
        const value = path.reduce((inner, key) => inner?.[key], scopes[steps.length - 1])
        const shield = value === this.shield ? options.fields['/ShieldItemID'] : undefined
        return this.complete(shield ?? options.fields[value] ?? options.default ?? 'void', given, scopes)
      }
      case 'array':
      case 'maybeIncompleteArray':
        return (given ?? []).map(element => this.complete(options.type, element, scopes))
      case 'option':
        return given == null ? undefined : this.complete(options, given, scopes)
      case 'encapsulated':
      case 'optionalOnRemaining':
        return given == null ? undefined : this.complete(options.type, given, scopes)
      case 'mapper':
        return given ?? Object.values(options.mappings)[0]
      case 'buffer':
      case 'restBuffer':
        return Buffer.from(given ?? '', 'base64')
    }
    if (LONG.test(kind)) return Array.isArray(given) ? given : BigInt(given ?? 0)
    if (kind in ZEROS) return given ?? ZEROS[kind]
    const alias = this.types[kind]
    return alias && alias !== 'native' ? this.complete(alias, given, scopes) : given ?? 0
  }
}

module.exports = { Codec, gameVersion }
