import { daysAgo, hoursAgo, uuid } from '../basics.js'
import { block, bullet, heading, type NotionData, type NotionPage, paragraph } from '../notion/data.js'
import { signedFileLink, table, toggle } from '../notion/data.js'
import { ADA, BEN, CONFIDENTIAL, DECISIONS, DEV, EMI, HANDBOOK, RETRY_SPEC, SEARCH_SPEC } from './cast.js'
import { chore, remark, times } from './filler.js'

const retrySpec: NotionPage = {
  ...{ ...RETRY_SPEC, parent: HANDBOOK.id },
  blocks: [
    block('callout', 'Agreed with Finance. A change to the limits needs their sign-off.'),
    heading('Limits'),
    bullet('At most **five attempts**, then the dead-letter queue.'),
    bullet('Every attempt sends the same idempotency key.'),
    table(['Attempt', 'Wait'], ['2', '30 s'], ['3', '2 min'], ['4', '10 min'], ['5', '1 h']),
    heading('Edge cases'),
    toggle(
      'Refunds',
      toggle('Partial refunds', paragraph('A partial refund is never retried automatically: a person checks it.')),
    ),
    { type: 'image', text: 'Delivery flow', url: signedFileLink('delivery-flow.png') },
    { type: 'bookmark', text: "The provider's guide", url: 'https://provider.example.com/docs/redelivery' },
  ],
  comments: [{ by: DEV, at: daysAgo(9), text: 'Log the event id only. The payload holds the billing address.' }],
}

const searchSpec: NotionPage = {
  ...{ ...SEARCH_SPEC, parent: HANDBOOK.id },
  blocks: [
    paragraph('Normalise with NFKC both when indexing and when searching. Doing only one finds fewer books.'),
    paragraph('Titles are shown as the publisher wrote them: 『吾輩は猫である』（新装版）.'),
    block('code', 'npm run reindex -- --catalogue'),
  ],
  comments: [{ by: EMI, at: hoursAgo(5), text: 'We can skip the reindex for this release.' }],
}

/** Over 40 kB, with a rule at the very end. */
const handbook: NotionPage = {
  ...HANDBOOK,
  blocks: [
    paragraph('How we build and run the shop.'),
    ...times(60, (section) => [
      heading(chore(section)),
      ...times(4, (n) => paragraph(times(3, (line) => remark(`handbook ${section} ${n} ${line}`)).join(' '))),
    ]).flat(),
    heading('Database migrations'),
    paragraph('Build every index on the orders table concurrently, and never on a Friday.'),
  ],
}

function decision(title: string, Status: string, Owner: string, text: string): NotionPage {
  return { id: uuid(title), parent: DECISIONS.id, title, properties: { Status, Owner }, blocks: [paragraph(text)] }
}

export function notionData(): NotionData {
  return {
    databases: [{ ...DECISIONS, parent: HANDBOOK.id, description: 'One row for each decision that binds new code.' }],
    pages: [
      ...[handbook, retrySpec, searchSpec],
      decision('ADR 12: Money is whole cents', 'Accepted', ADA, 'No floating point, in code or in files.'),
      decision('ADR 13: Queues live in Redis', 'Superseded', BEN, 'See ADR 14.'),
      decision('ADR 14: Queues live in Postgres', 'Accepted', DEV, 'A job and its order commit together.'),
      { id: uuid('board'), title: `${CONFIDENTIAL}: webhook provider shortlist`, shared: false },
      { id: uuid('draft'), title: 'Webhook retry spec (old draft)', inTrash: true },
      ...times(36, (n) => ({
        ...{ id: uuid(`notes ${n}`), title: `Meeting notes: ${chore(n).toLowerCase()}`, editedAt: daysAgo(2 + n / 6) },
        blocks: [paragraph(remark(`notes ${n}`))],
      })),
    ],
  }
}
