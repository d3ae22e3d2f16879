import { relay } from '../server/relay.js'

relay(process.argv[2] ?? '')
