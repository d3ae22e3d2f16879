import { type Arguments, refusal } from './tool.js'

const MAX_DEPTH = 32
const MAX_TEXT_LENGTH = 2000

export interface Parameter {
  type: 'string' | 'integer'
  description: string
}

export const PAGE_PARAMETER: Parameter = { type: 'integer', description: 'Page of a long result, from 1' }

export function isTooDeep(value: unknown, depth = 0): boolean {
  if (value === null || typeof value !== 'object') return false
  return depth >= MAX_DEPTH || Object.values(value).some((field) => isTooDeep(field, depth + 1))
}

export function readArguments(value: unknown): Arguments {
  if (value === undefined) return {}
  if (value === null || typeof value !== 'object' || Array.isArray(value)) {
    throw refusal('the arguments must be a JSON object.')
  }
  if (isTooDeep(value)) throw refusal(`the arguments are nested more than ${MAX_DEPTH} deep.`)
  return value as Arguments
}

function isAbsent(value: unknown): boolean {
  return value === undefined || value === null || (typeof value === 'string' && value.trim() === '')
}

export function requiredText(args: Arguments, name: string, description: string): string {
  const value = args[name]
  if (isAbsent(value) || (typeof value !== 'string' && typeof value !== 'number')) {
    throw refusal(`\`${name}\` is required, as a string: ${description}.`)
  }
  const text = String(value).trim()
  if (text.length > MAX_TEXT_LENGTH) throw refusal(`\`${name}\` is over ${MAX_TEXT_LENGTH} characters. Shorten it.`)
  return text
}

export function optionalCount(args: Arguments, name: string): number | undefined {
  const value = args[name]
  if (isAbsent(value)) return undefined
  const amount = typeof value === 'string' || typeof value === 'number' ? Number(value) : NaN
  if (Number.isSafeInteger(amount) && amount >= 1) return amount
  throw refusal(`\`${name}\` must be a whole number from 1. Leave it out for the default.`)
}

/** Some models fill an optional number with 0 on their first call. */
export function readPage(args: Arguments, name: string): number {
  return args[name] === 0 || args[name] === '0' ? 1 : (optionalCount(args, name) ?? 1)
}
