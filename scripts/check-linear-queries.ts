// Validates every Linear query against Linear's published schema, whose path is the one argument.
import { readFileSync } from 'node:fs'
import { buildSchema, NoDeprecatedCustomRule, parse, specifiedRules, validate } from 'graphql'
import { QUERIES } from '../src/sources/linear/queries.js'

const schema = buildSchema(readFileSync(process.argv[2] ?? '', 'utf8'))
const faults = Object.entries(QUERIES).flatMap(([name, query]) =>
  validate(schema, parse(query), [...specifiedRules, NoDeprecatedCustomRule]).map(
    ({ message }) => `${name}: ${message}`,
  ),
)
console.log(faults.join('\n') || `All ${Object.keys(QUERIES).length} Linear queries are valid.`)
process.exitCode = faults.length > 0 ? 1 : 0
