// Numbers as people read them. Not Intl, whose first use costs every process some 20 ms.

export const grouped = (value: number): string => String(Math.round(value)).replace(/\B(?=(\d{3})+$)/g, ',')

export const counted = (count: number, noun: string): string => `${grouped(count)} ${noun}${count === 1 ? '' : 's'}`

const tenths = (value: number): number => Math.round(value * 10) / 10

export function size(bytes: number): string {
  if (bytes < 1024) return `${Math.round(bytes)} B`
  return bytes < 1024 ** 2 ? `${tenths(bytes / 1024)} KiB` : `${tenths(bytes / 1024 ** 2)} MiB`
}

export function duration(ms: number): string {
  if (ms < 1000) return `${Math.round(ms)} ms`
  if (ms < 60_000) return `${tenths(ms / 1000)} s`
  const seconds = Math.round(ms / 1000)
  return `${Math.floor(seconds / 60)} min${seconds % 60 === 0 ? '' : ` ${seconds % 60} s`}`
}
