// The JSON-lines protocol between a peer and the test that drives it; see go/internal/rpc.
// In JSON, bytes are base64, and a 64-bit number is a string once it is too large to be exact.
const readline = require('readline')

// Standard output belongs to the protocol.
console.log = console.info = console.debug = console.error

const operations = {}

function replacer (key, value) {
  if (Buffer.isBuffer(this[key])) return this[key].toString('base64')
  if (typeof value !== 'bigint') return value
  return Number.isSafeInteger(Number(value)) ? Number(value) : value.toString()
}

const write = message => process.stdout.write(JSON.stringify(message, replacer) + '\n')
const emit = (event, fields) => write({ event, ...fields })
const handle = (name, operation) => { operations[name] = operation }

function serve () {
  readline.createInterface({ input: process.stdin })
    .on('line', async line => {
      const { call, op, args } = JSON.parse(line)
      try {
        if (!operations[op]) throw new Error(`no operation ${op}`)
        write({ reply: call, result: await operations[op](args) ?? null })
      } catch (error) {
        write({ reply: call, error: error.stack })
      }
    })
    // An orderly exit would wait for raknet-native's threads.
    .on('close', () => process.kill(process.pid, 'SIGKILL'))
}

module.exports = { emit, handle, serve }
