// Confident matches only: a hash or a UUID must survive. Every repeat is bounded or cannot start inside
// itself, so matching takes linear time.

/** Markdown from Linear and Notion may put a backslash before an underscore. */
const _ = String.raw`\\?_`
const KEY = String.raw`(?:[A-Za-z0-9-]|${_})`
const ALNUM = '[A-Za-z0-9]'

const PREFIXED_KEYS = [
  '(?:AKIA|ASIA)[A-Z0-9]{16}(?![A-Z0-9])',
  `AIza${KEY}{35,99}`,
  `GOCSPX-${KEY}{20,99}`,
  String.raw`ya29\.${KEY}{30,2000}`,
  `gh[pousr]${_}${ALNUM}{30,999}`,
  `github${_}pat${_}${KEY}{22,999}`,
  `glpat-${KEY}{20,999}`,
  `npm${_}${ALNUM}{36,99}`,
  String.raw`(?:xoxe\.)?(?:xox[a-z]|xapp)-(?=[A-Za-z-]{0,40}\d)[A-Za-z0-9%-]{10,999}`,
  `ntn${_}${ALNUM}{30,999}`,
  `secret${_}${ALNUM}{40,999}`,
  `lin${_}(?:api|oauth|wh)${_}${ALNUM}{30,999}`,
  `sk-(?:ant|proj|svcacct|admin|or)-${KEY}{20,999}`,
  `(?:sk-|xai-|pplx-|(?:hf|gsk|crsr|whsec)${_})${ALNUM}{32,999}`,
  // Cursor's, but not the end of a name such as `cache_key_<hash>`.
  `(?<![_:/-])key${_}[0-9a-f]{64}`,
  `[sr]k${_}(?:live|test)${_}${ALNUM}{20,999}`,
  String.raw`(?<![\w-])eyJ[\w-]{10,2000}\.eyJ${KEY}{10,8000}\.${KEY}{10,2000}`,
]

const PEM_LABEL = '[A-Z ]{0,30}PRIVATE KEY(?: BLOCK)?-----'
/** Code that handles keys has both markers too, but no key between them. */
const PEM_HAS_KEY = String.raw`(?=(?:(?!-----)[^]){0,1000}?[A-Za-z0-9+/\\]{32})`
const PEM_WHOLE = String.raw`${PEM_HAS_KEY}(?:(?!-----)[^]){0,20000}-----END ${PEM_LABEL}`
const PEM_CUT_SHORT = String.raw`(?:(?:[\s>]|\\n|<br>){0,20}[A-Za-z0-9+/=]{16,4000}){1,200}`

/** A key starts a word, also after an escape in JSON or a URL, or a terminal's colour code. */
const KEY_START = String.raw`(?:(?<![A-Za-z0-9])|(?<=\\[nrt]|\\u[0-9a-fA-F]{4}|%[0-9A-F]{2}|\[[0-9;]{0,12}m))`

/** Each match is a secret, but for its first group, if it has one, which only gives the secret away. */
export const SECRET_PATTERNS: RegExp[] = [
  new RegExp(`()-----BEGIN ${PEM_LABEL}(?:${PEM_WHOLE}|${PEM_CUT_SHORT})`, 'g'),
  new RegExp(`()${KEY_START}(?:${PREFIXED_KEYS.join('|')})`, 'g'),
  /(:\/\/(?:[\w.~%+$!*{}-]|\\_){0,128}:)(?!\d+[?#|>)\]"',])[^\s/"]{1,256}(?=@(?!sha256:)[\w[])/g,
  /(hooks\.slack\.com\/(?:services|workflows|triggers)\/)[\w/]{20,999}/g,
  /(secret(?:\\?_|[ -])?access(?:\\?_|[ -])?key[\\"'`*]{0,4} {0,9}[:=][ \\"'`*]{0,9})[A-Za-z0-9/+]{40}/gi,
  /(X-(?:Amz|Goog)-(?:Signature|Security-Token)=)[\w%+/=-]{20,4000}/gi,
  /((?:AccountKey|SharedAccessKey)=)[A-Za-z0-9/+]{40,99}={0,2}/g,
  /(authorization\\?["']?: {0,9}\\?["']?(?:Bearer|Basic|token) )(?=[A-Za-z_.-]{0,99}\d)[\w.~+/=-]{20,4000}/gi,
]
