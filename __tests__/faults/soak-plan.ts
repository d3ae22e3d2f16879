// Which calls the soak makes, which fault each one meets, and what it may then answer.
import { createHash } from 'node:crypto'
import type { Interceptor } from '../../src/sample/services.js'
import { notionLink } from '../support/index.js'
import * as catalogue from './catalogue.js'
import { replySearch, type Subject, subjectCompany } from './subjects.js'

const { atFirst, ENDLESS, OVERSIZED, PASSING, rateLimit, READS_AS_ABSENT, SLOW, trickle, UNUSABLE } = catalogue

export interface Trial {
  name: string
  fault?: Interceptor
  /** `whole`: the right answer. `honest`: that, or one marked `incomplete`, or a true error. */
  demand: 'whole' | 'honest'
  withinMs: number
}

export interface PlannedCall extends Subject {
  trial: Trial
}

export interface Outcome {
  call: PlannedCall
  text: string
  isError: boolean
  milliseconds: number
}

/** Calls with an item of their own, in 10,000. The rest are Slack's loaded channels and `pr_context`. */
const OWN_ITEMS = {
  linear_get_issue: 1500,
  linear_get_document: 800,
  linear_search: 700,
  notion_get_page: 1500,
  notion_search: 1000,
  slack_get_thread: 2000,
}
const SHARED_ITEMS = { slack_history: 800, slack_search: 1400, pr_context: 300 }
const CHANNELS = 150
const CALL_MS = 45_000
const UNUSABLE_MS = 10_000

export function planSoak(seed: string) {
  let draws = 0
  const random = () => createHash('sha256').update(`${seed} ${draws++}`).digest().readUInt32BE() / 2 ** 32
  const pick = <T>(items: T[]) => items[Math.floor(random() * items.length)]!

  /** Half of the time, only about half of a subject's requests meet the fault, so that results are partial. */
  function onSome(fault: Interceptor): Interceptor {
    if (random() < 0.5) return fault
    const salt = String(random())
    const isHit = (operation: string) => createHash('sha256').update(`${salt}${operation}`).digest()[0]! < 128
    return (request, ...rest) => isHit(request.operation) && fault(request, ...rest)
  }

  function drawn(faults: Record<string, Interceptor | [Interceptor, RegExp]>, attempts: number) {
    const [name, fault] = pick(Object.entries(faults))
    const lasting = onSome(Array.isArray(fault) ? fault[0] : fault)
    return { name: attempts > 2 ? name : `${name}, passing`, fault: atFirst(attempts, lasting) }
  }

  /** With its weight in 10,000. A hang holds one of the 50 places for long, and a rate limit holds them all. */
  const trials = (lasting: number): [number, () => Omit<Trial, 'withinMs'> & Partial<Trial>][] => [
    [2000, () => ({ ...drawn(PASSING, pick([1, 1, 2])), demand: 'whole' })],
    [300, () => ({ name: 'a trickle', fault: trickle, demand: 'whole' })],
    [60, () => ({ ...drawn(SLOW, 1), demand: 'whole' })],
    [25, () => ({ ...drawn({ 'a rate limit': rateLimit(1) }, 1), demand: 'whole' })],
    [300, () => ({ ...drawn(PASSING, lasting), demand: 'honest' })],
    [25, () => ({ ...drawn(SLOW, lasting), demand: 'honest' })],
    [1500, () => ({ ...drawn(UNUSABLE, lasting), demand: 'honest', withinMs: UNUSABLE_MS })],
    [150, () => ({ ...drawn(OVERSIZED, lasting), demand: 'honest', withinMs: UNUSABLE_MS })],
    [100, () => ({ ...drawn(ENDLESS, lasting), demand: 'honest' })],
  ]

  const faults = new Map<string | undefined, Interceptor | undefined>()
  function withTrial(subject: Subject, lasting = Infinity): PlannedCall {
    let left = random() * 10_000
    const made = trials(lasting).find(([weight]) => (left -= weight) < 0)?.[1]()
    const trial: Trial = { name: 'no fault', demand: 'whole', withinMs: CALL_MS, ...made }
    faults.set(subject.number, trial.fault)
    return { ...subject, trial }
  }

  const { company, add } = subjectCompany()
  const times = <T>(amount: number, make: () => T) => Array.from({ length: amount }, make)
  const own = Object.entries(OWN_ITEMS).flatMap(([tool, amount]) =>
    times(amount, () => withTrial(add(tool as keyof typeof OWN_ITEMS))),
  )

  // Items that many calls share recover during the soak, and none of those calls is sure to meet their fault.
  const honest: Trial = { name: 'shared items', demand: 'honest', withinMs: CALL_MS }
  const channels = times(CHANNELS, () => ({ ...withTrial(add('slack_history'), 5), trial: honest }))
  const linked = (['linear_get_issue', 'notion_get_page', 'slack_get_thread'] as const).flatMap((tool) =>
    times(6, () => withTrial(add(tool), 150)),
  )
  const references = linked.map(({ tool, args }) =>
    tool === 'notion_get_page' ? notionLink({ id: args.id! }) : (args.id ?? args.link),
  )
  const context = { number: '', tool: 'pr_context', args: {}, expected: linked.flatMap(({ expected }) => expected) }
  const shared = [
    ...times(SHARED_ITEMS.slack_history, () => pick(channels)),
    ...times(SHARED_ITEMS.slack_search, () => ({ ...replySearch(pick(channels)), trial: honest })),
    ...times(SHARED_ITEMS.pr_context, () => ({ ...context, trial: honest })),
  ]

  const shuffled = [...own, ...shared].map((call) => ({ call, place: random() })).sort((a, b) => a.place - b.place)
  const pullRequest = { title: 'Soak', body: references.join('\n') }
  return { company, pullRequest, faults, calls: shuffled.map(({ call }) => call) }
}

export function kindOf({ text, isError }: Outcome) {
  return isError ? 'error' : /^incomplete: /m.test(text) ? 'incomplete' : 'whole'
}

/** What is wrong with an outcome, if anything. */
export function flawOf(outcome: Outcome) {
  const { call, text, milliseconds } = outcome
  const kind = kindOf(outcome)
  const isRight = call.expected.every((part) => text.includes(part))
  if (milliseconds > call.trial.withinMs) return 'too slow'
  if (/unexpected/.test(text)) return 'an exception'
  if (kind === 'error' && !/^Error: .*(?:Linear|Notion|Slack|service|pages|not fully read)/.test(text))
    return 'no cause'
  // There may be nothing in the part that was read, if the result says that it is only a part.
  const mayBeEmpty = kind === 'incomplete' && !/not found/i.test(text)
  if (READS_AS_ABSENT.test(text) && !mayBeEmpty) return 'reads as absent'
  if (kind === 'whole' && !isRight) return 'passes as whole'
  if (call.trial.demand === 'whole' && !isRight) return 'not retried'
  return undefined
}
