const ASSIGNMENT = /^([A-Za-z_]\w*)\s*=\s*(.*)$/s
const QUOTED = /^(["'])(.*)\1$/s

export interface SecretsReport {
  /** Gets every line or value before any fault is raised. */
  mask: (secret: string) => void
  warn: (message: string) => void
}

const unquoted = (value: string): string => value.replace(QUOTED, '$2')

/**
 * Reads `NAME=value` lines. A value may be in quotes, and a PEM block may span lines.
 * A message gives a line's number, never its text.
 */
export function readExtensionSecrets(text: string, { mask, warn }: SecretsReport): Record<string, string> {
  const lines = text.split(/\r\n?|\n/).map((line) => line.trim())
  const entries: { number: number; text: string }[] = []
  let inPem = false
  for (const [index, line] of lines.entries()) {
    const secret = inPem ? line : (ASSIGNMENT.exec(line)?.[2] ?? line)
    if (unquoted(secret)) mask(unquoted(secret))
    const last = entries.at(-1)
    if (last && (inPem || (line.startsWith('-----BEGIN ') && last.text.endsWith('-----')))) last.text += `\n${line}`
    else if (line && !line.startsWith('#')) entries.push({ number: index + 1, text: line })
    inPem = (inPem || line.includes('-----BEGIN ')) && !line.includes('-----END ')
  }

  const secrets = new Map<string, string>()
  for (const entry of entries) {
    const where = `Line ${entry.number} of \`extension-secrets\``
    const [, name, written = ''] = ASSIGNMENT.exec(entry.text) ?? []
    const value = unquoted(written)
    if (!name)
      throw new Error(`${where} is not NAME=value. Encode a value of several lines as base64, unless it is PEM.`)
    if (secrets.has(name)) throw new Error(`${where} repeats an earlier name. Remove one.`)
    if (value) secrets.set(name, value)
    else warn(`${where} has an empty value, so extensions do not get it.`)
  }
  return Object.fromEntries(secrets)
}
