import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'

export function shellQuote(word: string): string {
  return `'${word.replaceAll("'", `'\\''`)}'`
}

/** Writes a command that runs this Node on `args`, followed by the caller's own arguments. */
export function writeShim(binFolder: string, name: string, args: string[]): void {
  const command = [process.execPath, ...args]
  mkdirSync(binFolder, { recursive: true })
  writeFileSync(join(binFolder, name), `#!/bin/sh\nexec ${command.map(shellQuote).join(' ')} "$@"\n`, { mode: 0o755 })
  if (process.platform === 'win32') {
    const quoted = command.map((word) => `"${word.replaceAll('%', '%%')}"`)
    writeFileSync(join(binFolder, `${name}.cmd`), `@${quoted.join(' ')} %*\r\n`)
  }
}
