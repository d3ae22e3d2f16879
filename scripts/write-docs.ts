// Rewrites the tables between the `<!-- name -->` and `<!-- /name -->` marks in docs/, from action.yml and the tools.
import { readFileSync, writeFileSync } from 'node:fs'
import { parse } from 'yaml'
import { definitionOf } from '../src/sources/built-in-tool.js'
import { BUILT_IN_TOOLS } from '../src/sources/index.js'

type Described = Record<string, { description: string; default?: string }>

const code = (text?: string): string => (text ? `\`${text}\`` : '')

function table(headings: string[], rows: string[][]): string {
  const line = (cells: string[]): string => `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`
  return [headings, headings.map(() => '---'), ...rows].map(line).join('\n')
}

function fill(path: string, name: string, content: string): void {
  const marked = new RegExp(`(<!-- ${name} -->\n)[^]*?(<!-- /${name} -->)`)
  const page = readFileSync(path, 'utf8')
  if (!marked.test(page)) throw new Error(`${path} has no marks for ${name}.`)
  writeFileSync(
    path,
    page.replace(marked, (_, open: string, close: string) => `${open}${content}\n${close}`),
  )
}

const { inputs, outputs } = parse(readFileSync('action.yml', 'utf8')) as Record<'inputs' | 'outputs', Described>
const inputRows = Object.entries(inputs).map(([name, input]) => [code(name), code(input.default), input.description])
const outputRows = Object.entries(outputs).map(([name, { description }]) => [code(name), description])
const toolRows = BUILT_IN_TOOLS.map(definitionOf).map(({ name, description = '', inputSchema }) => {
  const parameters = Object.entries(inputSchema.properties as Described).filter(([parameter]) => parameter !== 'page')
  const optional = (parameter: string): string => (inputSchema.required?.includes(parameter) ? '' : '?')
  const shown = parameters.map(([parameter, about]) => `${code(parameter + optional(parameter))}: ${about.description}`)
  return [code(name), shown.join('<br>'), description]
})

fill('docs/action.md', 'inputs', table(['Input', 'Default', 'Meaning'], inputRows))
fill('docs/action.md', 'outputs', table(['Output', 'Meaning'], outputRows))
fill('docs/tools.md', 'tools', table(['Tool', 'Arguments', 'Description'], toolRows))
