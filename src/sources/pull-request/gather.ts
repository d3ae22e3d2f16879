// Follows a pull request to its tickets, and those to their specs and threads.
import { isFault } from '../../egress/service.js'
import { type Answer, describeFailure, ToolError } from '../../server/tool.js'
import { within } from '../../server/within.js'
import { count, listSome } from '../../text/format.js'
import { withoutComments } from '../references.js'
import type { PullRequest, Reader, Reference } from '../source.js'

/** The pull request's text is untrusted, so it can cause only this many reads. */
const MOST = { ticket: 8, document: 10, thread: 14 }
const MAX_SCANNED_CHARACTERS = 256 * 1024
/** One slow service must not cost the agent what the others gave. */
const STEP_TIMEOUT_MS = 12_000
/** Four steps can follow each other, and together they must end before the call does. */
const DEADLINE_MS = 40_000

export interface Found {
  reference: Reference
  /** Each way in which it was found. */
  how: string[]
  answer: Answer
}

export interface Gathered {
  /** Tickets, then documents, then threads. */
  found: Found[]
  gaps: string[]
  /** The first thing that went wrong, other than something not being there. */
  failure?: unknown
}

interface Lead {
  reference: Reference
  how: Set<string>
  /** Settles to nothing if the read failed. */
  answer: Promise<Answer | undefined>
}

class Gathering {
  private readonly leads = new Map<string, Lead>()
  private readonly missing: string[] = []
  private readonly overLimit = new Set<string>()
  private readonly gaps = new Set<string>()
  private readonly deadline = Date.now() + DEADLINE_MS
  private failure: unknown

  constructor(
    private readonly readers: Reader[],
    private readonly pullRequest: PullRequest,
  ) {}

  async run(): Promise<Gathered> {
    const { title, branch, body } = this.pullRequest
    const linked = this.readers.flatMap((reader) => Object.entries(reader.linkedTo?.(this.pullRequest) ?? {}))
    // In order of trust, since the earlier ones get the places when there are too many.
    await this.follow([
      ...this.scan('in the title', title),
      ...this.scan('in the branch', branch),
      ...linked,
      ...this.scan('in the body', withoutComments(body)),
    ])

    const tickets = (await this.read()).filter(({ reference }) => reference.kind === 'ticket')
    const keys = tickets.flatMap(({ answer }) => answer.subject?.id ?? [])
    const specs = tickets.flatMap(({ answer }) => this.scan(`linked from ${answer.subject?.id}`, answer.text))
    const mentions = this.readers.map(async (reader) => {
      const { references = [], gaps = [] } = (await reader.mentionsOf?.(this.pullRequest, keys)) ?? {}
      for (const gap of gaps) this.gaps.add(gap)
      return references
    })
    const mentioning = mentions.map((finding): [string, Promise<Reference[]>] => [
      'mentions the pull request or its ticket',
      finding,
    ])
    await this.follow([...specs, ...mentioning], ({ kind }) => kind !== 'ticket')

    const found = await this.read()
    const gaps = [
      ...(this.missing.length > 0 ? [`not found, or not readable by this job: ${listSome(this.missing.sort())}.`] : []),
      ...(this.overLimit.size > 0
        ? [`${count(this.overLimit.size, 'more reference')} not followed: ${listSome([...this.overLimit], 3)}.`]
        : []),
      ...this.gaps,
    ]
    return { found, gaps, failure: this.failure }
  }

  private scan(how: string, text: string): [string, Promise<Reference[]>][] {
    return this.readers.map((reader) => [
      how,
      Promise.resolve(reader.referencesIn(text.slice(0, MAX_SCANNED_CHARACTERS))),
    ])
  }

  private async follow(
    findings: [string, Promise<Reference[]>][],
    accept: (reference: Reference) => boolean = () => true,
  ): Promise<void> {
    const lists = findings.map(([how, finding]) => ({
      how,
      references: this.attempt('some references were not followed', finding),
    }))
    for (const { how, references } of lists) {
      for (const reference of ((await references) ?? []).filter(accept)) this.add(reference, how)
    }
  }

  private add(reference: Reference, how: string): void {
    const { value } = reference.call
    const lead = this.leads.get(value)
    if (lead) return void lead.how.add(how)
    const ofKind = [...this.leads.values()].filter((other) => other.reference.kind === reference.kind)
    if (ofKind.length >= MOST[reference.kind]) return void this.overLimit.add(value)
    const reading = reference.read().catch((error: unknown) => {
      if (!isFault(error, 'missing')) throw error
      this.missing.push(value)
      return undefined
    })
    this.leads.set(value, { reference, how: new Set([how]), answer: this.attempt(`${value} was not read`, reading) })
  }

  /** Turns a failure or a long wait into a gap. */
  private async attempt<T>(what: string, work: Promise<T>): Promise<T | undefined> {
    try {
      const done = await within(
        Math.min(STEP_TIMEOUT_MS, this.deadline - Date.now()),
        work.then((value) => ({ value })),
      )
      if (!done) throw new ToolError('the service is slow to answer.')
      return done.value
    } catch (error) {
      this.failure ??= error
      this.gaps.add(`${what}: ${describeFailure(error)}`)
      return undefined
    }
  }

  /** What the leads so far gave. Two can give one thing, as an issue's old key and its new one do. */
  private async read(): Promise<Found[]> {
    const bySubject = new Map<string, Found>()
    for (const kind of Object.keys(MOST)) {
      for (const { reference, how, answer: reading } of [...this.leads.values()].filter(
        (lead) => lead.reference.kind === kind,
      )) {
        const answer = await reading
        if (!answer) continue
        const id = answer.subject?.id ?? reference.call.value
        const first = bySubject.get(id) ?? { reference, answer, how: [] }
        bySubject.set(id, { ...first, how: [...new Set([...first.how, ...how])] })
      }
    }
    return [...bySubject.values()]
  }
}

export function gather(readers: Reader[], pullRequest: PullRequest): Promise<Gathered> {
  return new Gathering(readers, pullRequest).run()
}
