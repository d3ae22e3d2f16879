// Seeded companies of any size.
import { daysAgo, uuid } from '../src/sample/basics.js'
import { pullRequestLink } from '../src/sample/github.js'
import { documentLink, type LinearIssue } from '../src/sample/linear/data.js'
import { type NotionBlock, notionLink, type NotionPage, paragraph, toggle } from '../src/sample/notion/data.js'
import type { Company } from '../src/sample/services.js'
import { message, permalink, type SlackChannel, slackUser, thread } from '../src/sample/slack/data.js'

export interface Size {
  channels: number
  messages: number
  issues: number
  /** Multiplies the length of pages, threads and comment lists. */
  length: number
}

export const SIZES = {
  tiny: { channels: 2, messages: 100, issues: 20, length: 0.1 },
  usual: { channels: 25, messages: 12_000, issues: 500, length: 1 },
  tenfold: { channels: 50, messages: 120_000, issues: 5000, length: 10 },
} satisfies Record<string, Size>

const VOCABULARY = 50_000
const SYLLABLES = [...'bcdfghklmnprstvz'].flatMap((consonant) => [...'aeiou'].map((vowel) => consonant + vowel))

export function words(seed: number) {
  let state = seed
  const random = (): number => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32
  // A rank drawn evenly on a log scale follows Zipf's law.
  const word = (skip = 0): string => {
    const rank = Math.floor((skip + 1) * (VOCABULARY / (skip + 1)) ** random())
    const hash = Math.imul(rank, 2654435761) >>> 0
    return Array.from(
      { length: rank < 30 ? 1 : rank < 300 ? 2 : 3 },
      (_, at) => SYLLABLES[Math.floor(hash / 80 ** at) % 80],
    ).join('')
  }
  return {
    random,
    /** Of `mean` words on average. */
    sentence: (mean: number): string =>
      Array.from({ length: 1 + Math.floor(random() * 2 * mean) }, () => word()).join(' '),
    /** Two or three words, without the commonest, which a real query drops as stop words. */
    query: (): string => Array.from({ length: random() < 0.5 ? 2 : 3 }, () => word(30)).join(' '),
  }
}

const times = <T>(amount: number, make: (at: number) => T): T[] =>
  Array.from({ length: Math.ceil(amount) }, (_, at) => make(at))

export const PAGE_SHAPES = ['nested', 'toggles', 'long'] as const
export const COPIES = 5
export const pageId = (shape: (typeof PAGE_SHAPES)[number], copy: number): string => uuid(`${shape} ${copy}`)

function notionPages({ length }: Size, { sentence }: ReturnType<typeof words>): NotionPage[] {
  const text = (): NotionBlock => paragraph(sentence(15))
  const blocks = {
    nested: () => times(70 * length, (at) => (at % 5 === 0 ? toggle(sentence(4), ...times(3, text)) : text())),
    toggles: () => times(31 * length, () => toggle(sentence(4), ...times(3, text))),
    long: () => times(600 * length, text),
  }
  return PAGE_SHAPES.flatMap((shape) =>
    times(COPIES + 1, (copy) => ({
      id: pageId(shape, copy),
      title: `${shape} spec ${sentence(2)}`,
      blocks: blocks[shape](),
      properties: { Status: 'Approved', Tags: ['billing', 'api'] },
      comments: times(4, () => ({ text: sentence(15) })),
    })),
  )
}

function slackChannels(
  { channels, messages, length }: Size,
  { sentence, random }: ReturnType<typeof words>,
  users: { id: string }[],
): SlackChannel[] {
  const post = (at: string) => message(sentence(25), { at, user: users[Math.floor(random() ** 2 * users.length)]?.id })
  return times(channels, (channel) => ({
    name: `channel-${channel}`,
    // Every thirtieth message has a thread, whose replies come on top of `messages`.
    messages: times(messages / channels, (at) => {
      const when = daysAgo(1.1 + random() * 28)
      return at % 30 === 0 ? thread(post(when), ...times(at === 0 ? 8 * length : 3, () => post(when))) : [post(when)]
    }).flat(),
  }))
}

export function generate(size: Size, seed = 1) {
  const text = words(seed)
  const users = times(40, (at) => slackUser(`Person${at} Sample`))
  const channels = slackChannels(size, text, users)
  const threadLinks = channels.map((channel) => permalink(channel, channel.messages![0]!))
  channels[0]?.messages?.push(message(`Please review ${pullRequestLink(1)}`), message('Is ENG-1 safe to ship?'))

  const documents = times(COPIES + 1, (at) => ({
    slugId: `aaaaaaaaaaa${at}`,
    title: text.sentence(3),
    content: times(40 * size.length, () => text.sentence(15)).join('\n'),
    team: 'ENG',
  }))
  const issues = times(size.issues, (at): LinearIssue => ({
    key: `ENG-${at + 1}`,
    title: text.sentence(4),
    description:
      text.sentence(80) +
      (at === 0 ? ` ${notionLink({ id: pageId('nested', COPIES) })} ${documentLink(documents[COPIES]!)}` : ''),
    comments: times(at < 12 ? 15 * size.length : 3, () => ({ body: text.sentence(25) })),
  }))
  const company: Company = {
    linear: { issues, documents },
    notion: { pages: notionPages(size, text) },
    slack: { channels, users },
    github: {
      pullRequests: [
        {
          number: 1,
          title: 'ENG-1: retry',
          body: `Also ENG-2. ${threadLinks[0]} ${notionLink({ id: pageId('toggles', COPIES) })}`,
        },
      ],
    },
  }
  return { company, threadLinks, documents }
}
