export type JsonObject = Record<string, unknown>

/** False for an array, and for an instance such as an Error or a Map, which would pass for `{}` once serialized. */
export function isPlainObject(value: unknown): value is JsonObject {
  if (value === null || typeof value !== 'object') return false
  const prototype: unknown = Object.getPrototypeOf(value)
  return prototype === Object.prototype || prototype === null
}

export function withoutKeys(object: JsonObject, isDropped: (key: string) => boolean): JsonObject {
  return Object.fromEntries(Object.entries(object).filter(([key]) => !isDropped(key)))
}
