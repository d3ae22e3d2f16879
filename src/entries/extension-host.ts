import { runHost } from '../gateway/extensions/host.js'

runHost()
