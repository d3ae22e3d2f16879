import { constants, readdirSync, readFileSync, readlinkSync } from 'node:fs'
import { join } from 'node:path'
import { Transform } from 'node:stream'
import { StringDecoder } from 'node:string_decoder'
import { isatty } from 'node:tty'
import { inspect } from './paths.js'

/** The start of a line, and the blanks that the runner trims from it. */
const LINE_START = String.raw`(?:^|[\r\n])(?:[^\S\r\n]|[\u0085\u180e])*`
const COMMAND_START = new RegExp(String.raw`${LINE_START}:(?=:)|##(?=\[)`, 'g')
const UNFINISHED_START = new RegExp(String.raw`(?:${LINE_START}:|##?)$`)

/** Puts a space into each `::` that starts a line and into each `##[`, the two forms of a workflow command. */
export function defuse(text: string): string {
  return text.replace(COMMAND_START, '$& ')
}

/**
 * Defuses a stream. Each chunk counts as the start of a line, since another process may write to the log between two.
 * Bytes that are not UTF-8 are replaced: a byte order mark could make the runner read another encoding.
 */
export function defuseStream(): Transform {
  const decoder = new StringDecoder('utf8')
  let held = ''
  return new Transform({
    transform(chunk: Buffer, _, done) {
      const text = defuse(held + decoder.write(chunk))
      held = UNFINISHED_START.exec(text)?.[0].replace(/^[^:#]+/, '') ?? ''
      done(null, text.slice(0, text.length - held.length))
    },
    flush(done) {
      done(null, (held && `${held} `) + decoder.end())
    },
  })
}

/** Processes come and go, and some belong to other users. */
function orEmpty(read: () => string): string {
  try {
    return read()
  } catch {
    return ''
  }
}

/** The process that the runner started for this step: the oldest ancestor whose variables name this use. */
function stepProcess(useFolder: string): number {
  let step = process.pid
  for (let pid = process.ppid; pid > 0;) {
    const read = (file: string): string => orEmpty(() => readFileSync(`/proc/${pid}/${file}`, 'utf8'))
    if (read('environ').includes(useFolder)) step = pid
    pid = Number(/^PPid:\s*(\d+)/m.exec(read('status'))?.[1] ?? 0)
  }
  return step
}

/**
 * Whether the runner reads this descriptor. It does when it is a terminal, or a pipe that the step's first process
 * holds only for writing. The shell keeps no end of the pipe in `a | b`, and the reading end in `$(a)`.
 */
export function isStepLog(descriptor: number, useFolder: string): boolean {
  if (isatty(descriptor)) return true
  const pipe = readlinkSync(`/proc/self/fd/${descriptor}`)
  if (!/^(pipe|socket):/.test(pipe)) return false
  const folder = `/proc/${stepProcess(useFolder)}/fd`
  const descriptors = orEmpty(() => readdirSync(folder).join()).split(',')
  if (descriptors[0] === '') return true
  const modes = descriptors
    .map((name) => join(folder, name))
    .filter((path) => orEmpty(() => readlinkSync(path)) === pipe)
    .flatMap((path) => inspect(path)?.mode ?? [])
  return modes.length > 0 && modes.every((mode) => mode & constants.S_IWUSR)
}
