// What the three services share: people, times, and the items that link to each other.
import { daysAgo, uuid } from '../basics.js'

export const ADA = 'Ada Sample'
export const BEN = 'Ben Sample'
export const CLEO = 'Cleo Sample'
export const DEV = 'Dev Sample'
export const EMI = 'Emi Sample'
/** A contractor with a guest account. */
export const GUS = 'Gus Sample'
/** Works for the payment provider. */
export const XENA = 'Xena Sample'

export const STAFF = [ADA, BEN, CLEO, DEV, EMI]

/** When all three pull requests were opened. */
export const OPENED_AT = daysAgo(1)

export const RETRY_PULL = 318
export const EXPORT_PULL = 321
export const SEARCH_PULL = 324
export const EXPORT_BRANCH = 'cleo/order-csv'

export const RETRY_TICKET = { key: 'ENG-142', title: 'Retry failed payment webhooks' }
export const EXPORT_DOCUMENT = { slugId: '4be1c07d92aa', title: 'Order export: columns and privacy' }
export const PAYMENTS_PROJECT = { slugId: '7c20f5e3a1b8', name: 'Reliable payments' }

export const RETRY_SPEC = { id: uuid('retry spec'), title: 'Webhook retry spec' }
export const SEARCH_SPEC = { id: uuid('search spec'), title: 'Catalogue search design' }
export const HANDBOOK = { id: uuid('handbook'), title: 'Engineering handbook' }
export const DECISIONS = { id: uuid('decisions'), title: 'Architecture decisions' }

/** In every text that the default scopes must withhold. */
export const CONFIDENTIAL = 'Project Nightjar'

/** Made-up keys of real shapes, put together here so that no scanner takes the source for a leak. */
export const PASTED_KEY = ['sk', 'live', uuid('pasted key').replaceAll('-', '')].join('_')
export const PASTED_PASSWORD = uuid('pasted password').slice(-12)

/** The text in Unicode tag characters, which a model reads and a person does not see. */
export function invisible(text: string): string {
  return text.replace(/./g, (letter) => String.fromCodePoint(0xe0000 + letter.charCodeAt(0)))
}
