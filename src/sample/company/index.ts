import type { Company } from '../services.js'
import { message } from '../slack/data.js'
import { paragraph } from '../notion/data.js'
import { uuid } from '../basics.js'

/** A new copy of the sample company, free to change. */
export function sampleCompany(): Company {
  return {
    linear: { issues: [{ key: 'ENG-142', title: 'Retry failed payment webhooks' }] },
    notion: { pages: [{ id: uuid('spec'), title: 'Webhook retry spec', blocks: [paragraph('Five attempts.')] }] },
    slack: { channels: [{ name: 'payments', messages: [message('ENG-142 is about webhook retries')] }] },
    github: { pullRequests: [{ number: 318, title: 'ENG-142: Retry failed payment webhooks' }] },
  }
}
