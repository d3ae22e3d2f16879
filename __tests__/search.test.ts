import { expect, test } from '@jest/globals'
import fc from 'fast-check'
import { TrigramFilter } from '../src/search/trigram-filter.js'

test('the filter never misses a text that holds the needle, in any block', () => {
  const texts = fc.sample(fc.string({ unit: fc.constantFrom(...'abcde 期限😀'), maxLength: 30 }), {
    seed: 3,
    numRuns: 5000,
  })
  const filter = new TrigramFilter()
  texts.forEach((text) => filter.add(text))
  const property = fc.property(
    fc.constantFrom(...texts),
    fc.nat(10),
    fc.integer({ min: 1, max: 8 }),
    (text, from, length) => {
      const needle = text.slice(from, from + length)
      const holds = (at) => texts[at].includes(needle)
      expect(filter.candidates(needle).filter(holds)).toEqual([...texts.keys()].filter(holds))
    },
  )
  fc.assert(property, { seed: 3 })
  expect(filter.candidates('abcde abcde').length).toBeLessThan(10)
})
