const BUCKET_BITS = 10
const BLOCK_TEXTS = 2048
const WORDS = BLOCK_TEXTS / 32

function bucketAt(text: string, at: number): number {
  const trigram = (text.charCodeAt(at) << 16) ^ (text.charCodeAt(at + 1) << 8) ^ text.charCodeAt(at + 2)
  return Math.imul(trigram, 0x9e3779b1) >>> (32 - BUCKET_BITS)
}

/**
 * Tells which texts may hold a needle, at a fixed 128 bytes for each text. Every run of three characters falls in a
 * bucket, and each bucket has a bit for each text. A text can hold the needle only if it is in all the needle's buckets.
 */
export class TrigramFilter {
  private readonly blocks: Int32Array[] = []
  private size = 0

  /** Texts are numbered from 0, in the order in which they are added. */
  add(text: string): void {
    const number = this.size++
    const block = (this.blocks[Math.floor(number / BLOCK_TEXTS)] ??= new Int32Array(WORDS << BUCKET_BITS))
    const word = (number % BLOCK_TEXTS) >> 5
    for (let at = 0; at + 3 <= text.length; at++) block[bucketAt(text, at) * WORDS + word]! |= 1 << (number & 31)
  }

  /** In order. A needle of under three characters could be in any text. */
  candidates(needle: string): number[] {
    const rows = Array.from({ length: Math.max(0, needle.length - 2) }, (_, at) => bucketAt(needle, at) * WORDS)
    const found: number[] = []
    this.blocks.forEach((block, blockNumber) => {
      for (let word = 0; word < WORDS; word++) {
        let bits = -1
        for (const row of rows) bits &= block[row + word]!
        for (; bits !== 0; bits &= bits - 1) {
          const number = blockNumber * BLOCK_TEXTS + word * 32 + 31 - Math.clz32(bits & -bits)
          if (number < this.size) found.push(number)
        }
      }
    })
    return found
  }
}
