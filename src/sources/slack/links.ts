import { linksIn, unwrap } from '../references.js'
import { isTs } from './api.js'

export interface MessageAddress {
  /** An id or, in the form that the log uses, a name. */
  channel: string
  ts: string
  parentTs?: string
}

const isSlack = ({ hostname }: URL): boolean => /(?:^|\.)slack\.com$/.test(hostname)

export function addressOfLink(link: URL): MessageAddress | undefined {
  const { pathname, searchParams } = link
  const [, channel, seconds, fraction] =
    /^\/archives\/([A-Z0-9]+)\/p(\d{1,11})(\d{6})\/?$/i.exec(pathname) ??
    /\/thread\/([A-Z0-9]+)-(\d{1,11})\.(\d{6})\/?$/i.exec(pathname) ??
    []
  if (!isSlack(link) || !channel) return undefined
  const parentTs = searchParams.get('thread_ts')
  return {
    channel: channel.toUpperCase(),
    ts: `${seconds}.${fraction}`,
    parentTs: isTs(parentTs) ? parentTs : undefined,
  }
}

export function parseAddress(text: string): MessageAddress | undefined {
  const [link] = linksIn(text)
  if (link) return addressOfLink(link)
  const [, channel, ts] = /^#?([^\s/]{1,80})\/(\d{1,11}\.\d{6})$/.exec(unwrap(text)) ?? []
  return channel && ts ? { channel, ts } : undefined
}

/** A channel's name or id in lower case, from either one, a mention or a link. */
export function parseChannel(text: string): string | undefined {
  const [link] = linksIn(text)
  const linked = link && isSlack(link) ? /^\/(?:archives|client\/\w+)\/(\w+)/.exec(link.pathname)?.[1] : undefined
  return (linked ?? /^#? ?([^\s/,|#]{1,80})(?:\|.*)?$/.exec(unwrap(text))?.[1])?.normalize('NFC').toLowerCase()
}

export function permalink(workspaceUrl: string, { channel, ts, parentTs }: MessageAddress): string {
  const link = `${new URL(workspaceUrl).origin}/archives/${channel}/p${ts.replace('.', '')}`
  return parentTs ? `${link}?thread_ts=${parentTs}` : link
}
