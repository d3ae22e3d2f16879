const LINE_ENDS = /\r\n?|[\u0085\u2028\u2029]/g
const CONTROLS = /[^\P{Cc}\n\t]|[\ufff9-\ufffb]/gu
const IGNORABLE_RUN = /\p{Default_Ignorable_Code_Point}+/gu

const tags = (code: string): string => String.fromCodePoint(...[...code].map((c) => 0xe0000 + c.charCodeAt(0)))

/** Invisible characters that shape the visible one before them. One at a time, so that they cannot spell anything. */
const SHAPING: { after: RegExp; run: RegExp }[] = [
  { after: /(?!\p{ASCII})\p{Emoji}$/u, run: /^(?:[\ufe0e\ufe0f]\u200d?|\u200d)$/ },
  { after: /(?![\p{sc=Latin}\p{sc=Han}\p{sc=Cyrillic}])[\p{L}\p{M}]$/u, run: /^(?:\u200c|\u200d)$/ },
  { after: /[\p{sc=Han}\p{sc=Mongolian}]$/u, run: /^(?:\p{Variation_Selector}|\u180e)$/u },
  { after: /\u{1f3f4}$/u, run: new RegExp(`^(?:${['gbeng', 'gbsct', 'gbwls'].map(tags).join('|')})\u{e007f}$`, 'u') },
]

function keptOf(run: string, at: number, text: string): string {
  const before = text.slice(Math.max(0, at - 2), at)
  const isKeycap = run === '\ufe0f' && text[at + 1] === '\u20e3'
  return isKeycap || SHAPING.some((rule) => rule.run.test(run) && rule.after.test(before)) ? run : ''
}

/** Removes what a person cannot see but a model can read, and makes the text well-formed Unicode with `\n` line ends. */
export function removeInvisible(text: string): string {
  return text.toWellFormed().replace(LINE_ENDS, '\n').replace(CONTROLS, '').replace(IGNORABLE_RUN, keptOf)
}
