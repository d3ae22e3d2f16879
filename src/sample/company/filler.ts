// Everyday text in the same words as the items that matter, so that finding those takes ranking.
import { hexOf } from '../basics.js'
import { STAFF } from './cast.js'

const TOPICS = [
  ...['payment page', 'webhook dashboard', 'retry button', 'order list', 'search box', 'catalogue import'],
  ...['export job', 'gift card form', 'refund email', 'stock sync', 'checkout test', 'shipping label'],
]
const REMARKS = [
  'Is anyone looking at the % this week?',
  'The % is on staging now, if you want to try it.',
  'I left a few comments on the % mock-ups.',
  'The % felt slow this morning, but it is fine again.',
  'We decided to talk about the % at planning.',
  'Support had two questions about the %; both are answered.',
  'How many people use the % on a phone?',
  'The % failed once in CI and passed on the second attempt.',
  'Small copy change to the % going out after lunch.',
]
const CHORES = ['Tidy the', 'Add metrics to the', 'Translate the', 'Document the', 'Speed up the']

function pick(items: string[], seed: string): string {
  return items[parseInt(hexOf(seed, 6), 16) % items.length] ?? ''
}

export function times<T>(count: number, make: (index: number) => T): T[] {
  return Array.from({ length: count }, (_, index) => make(index))
}

export function someone(seed: string): string {
  return pick(STAFF, `author ${seed}`)
}

export function remark(seed: string): string {
  return pick(REMARKS, `remark ${seed}`).replace('%', pick(TOPICS, seed))
}

/** Distinct for the first 60. */
export function chore(index: number): string {
  return `${CHORES[index % CHORES.length]} ${TOPICS[index % TOPICS.length]}`
}
