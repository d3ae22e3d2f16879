import { readFileSync, rmSync } from 'node:fs'

/** Reads a token file and deletes it, whether or not it parses. No error quotes its content. */
export function takeTokenFile(path: string): unknown {
  let bytes: Buffer
  try {
    bytes = readFileSync(path)
    rmSync(path)
  } catch (cause) {
    const { code } = cause as NodeJS.ErrnoException
    throw new Error(`The token file ${path} cannot be read and deleted (${code}). Write it anew for each start.`, {
      cause,
    })
  }
  try {
    return JSON.parse(new TextDecoder().decode(bytes))
  } catch {
    throw new Error(`The token file ${path} was not JSON in UTF-8, and has been deleted. Write it again.`)
  }
}
