import type { Source } from './source.js'

export const SOURCES: Source[] = []

export const SOURCE_NAMES = SOURCES.map(({ service }) => service.name)

export const TOOL_NAMES = SOURCES.flatMap(({ tools }) => tools).map(({ name }) => name)
