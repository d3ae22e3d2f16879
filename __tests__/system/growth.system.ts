// Each parser on hostile repeats, at one size and at 16 times that. Quadratic time would grow 256 times.
import { describe, expect, test } from '@jest/globals'
import { PARSERS } from '../faults/parsers.js'

const GROWTH = 16
const ALLOWED_GROWTH = 80
/** Less than this is noise, and harmless. */
const NOTICEABLE_MS = 40
/** The size of a pull request's body. */
const SCREENING_BYTES = 64 * 1024

/** Processor time, which other work on the machine barely changes. */
function cost(work: () => unknown) {
  const before = process.cpuUsage()
  work()
  const { user, system } = process.cpuUsage(before)
  return (user + system) / 1000
}

describe.each(PARSERS)('$name', ({ name, parse, pieces, limit }) => {
  let slowest = 0

  /** A start that opens some syntax, a unit repeated, and an end that fails to close it. */
  function flaws(start: string, unit: string, bytes: number) {
    const costAt = (size: number) => {
      const text = `${start}${unit.repeat(size / Buffer.byteLength(unit))}!`
      return cost(() => parse(text))
    }
    const shape = JSON.stringify([start, unit])
    try {
      const large = costAt(bytes)
      slowest = Math.max(slowest, large)
      if (large < NOTICEABLE_MS) return []
      // One small run may escape the collector, which no large one does. So this is the mean of as many bytes.
      const small = Array.from({ length: GROWTH }, () => costAt(bytes / GROWTH)).reduce((a, b) => a + b) / GROWTH
      const allowed = Math.max(NOTICEABLE_MS, small * ALLOWED_GROWTH)
      // A collection or a compilation may have fallen into one measurement, but not into three.
      const isSteep = large > allowed && costAt(bytes) > allowed && costAt(bytes) > allowed
      return isSteep ? [`${shape}: ${Math.round(large)} ms at ${bytes} bytes`] : []
    } catch (error) {
      return [`${shape}: ${String(error).slice(0, 80)}`]
    }
  }

  test('takes linear time', () => {
    const bytes = Math.min(limit, SCREENING_BYTES)
    const pairs = pieces.flatMap((first) => pieces.map((second) => [first, second] as const))
    expect(pairs.flatMap(([a, b]) => [...flaws(a, b, bytes), ...(a < b ? flaws('', a + b, bytes) : [])])).toEqual([])
    // Only now, since a quadratic parser would not end at this size.
    expect(pieces.flatMap((piece) => flaws('', piece, limit))).toEqual([])
    process.stdout.write(`${name}: at most ${Math.round(slowest)} ms for ${limit} bytes\n`)
  }, 600_000)
})
