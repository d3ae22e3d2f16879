import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, test } from '@jest/globals'
import { ACTION_ROOT } from './support/index.js'

const read = (path) => readFileSync(join(ACTION_ROOT, path), 'utf8')
const filesIn = (folder, ending) =>
  readdirSync(join(ACTION_ROOT, folder), { recursive: true })
    .filter((path) => path.endsWith(ending))
    .map((path) => join(folder, path))
const headings = (path) => [...read(path).matchAll(/^#+ (.*)/gm)].map(([, text]) => text)
const anchor = (heading) =>
  heading
    .toLowerCase()
    .replace(/[^\w -]/g, '')
    .replaceAll(' ', '-')

test.each(['README.md', 'SECURITY.md', ...filesIn('docs', '.md')])('every link in %s leads somewhere', (page) => {
  const links = [...read(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]+))?\)/g)]
  const broken = links.filter(([, path, section]) => {
    const target = path ? join(dirname(page), path) : page
    return !existsSync(join(ACTION_ROOT, target)) || (section && !headings(target).map(anchor).includes(section))
  })
  expect(broken.map(([link]) => link)).toEqual([])
})

test('each troubleshooting heading is the text of a real message', () => {
  const source = filesIn('src', '.ts').map(read).join('\n')
  const parts = [...read('docs/troubleshooting.md').matchAll(/^### (.*)/gm)].flatMap(([, text]) => text.split('…'))
  expect(parts.length).toBeGreaterThan(15)
  expect(parts.filter((part) => !source.includes(part.trim()))).toEqual([])
})
