// The report's style sheet and script. Both are constants: the page's security policy admits them by their hashes.

export const STYLE = `
:root {
  color-scheme: light dark;
  --page: #f6f7f9; --card: #fff; --line: #dfe3e8; --text: #1c2128; --muted: #59636e; --accent: #0b63ce;
  --good: #1f8a4c; --note: #848d97; --warn: #c98200; --bad: #d1242f; --tone: var(--accent);
}
@media (prefers-color-scheme: dark) {
  :root {
    --page: #0d1117; --card: #151b23; --line: #2c333d; --text: #e6edf3; --muted: #9ba5b0; --accent: #6cb0ff;
    --good: #3fb950; --note: #7d8590; --warn: #e3b341; --bad: #ff6b63;
  }
}
.good { --tone: var(--good) } .note { --tone: var(--note) } .warn { --tone: var(--warn) } .bad { --tone: var(--bad) }
* { box-sizing: border-box; margin: 0 }
[hidden] { display: none !important }
body { background: var(--page); color: var(--text); font: 14px/1.55 system-ui, sans-serif; overflow-wrap: anywhere }
main { max-width: 1040px; margin: auto; padding: 28px 20px 56px }
header { margin-bottom: 18px }
h1 { font-size: 24px; line-height: 1.35; letter-spacing: -.01em }
h2 { font-size: 15px; margin-bottom: 8px }
section { margin-top: 22px }
a { color: var(--accent); text-underline-offset: 2px; text-decoration-thickness: 1px }
code { font: 12.5px ui-monospace, SFMono-Regular, Menlo, Consolas, monospace }
code, a { unicode-bidi: isolate }
summary { cursor: pointer; color: var(--muted) }
:focus-visible { outline: 2px solid var(--accent); outline-offset: 1px; border-radius: 3px }
.brand { color: var(--muted); font-size: 12px; font-weight: 600; letter-spacing: .06em; text-transform: uppercase }
.muted { color: var(--muted) }
.card { background: var(--card); border: 1px solid var(--line); border-radius: 10px; overflow: hidden }
.dot::before {
  content: ''; display: inline-block; width: .6em; height: .6em; margin-right: .5em; vertical-align: .06em;
  border-radius: 50%; background: var(--tone);
}
.notice {
  margin-bottom: 12px; padding: 10px 14px; border-left: 4px solid var(--tone); border-radius: 6px;
  background: color-mix(in srgb, var(--tone) 12%, var(--card));
}
.bar { display: flex; flex-wrap: wrap; gap: 0 16px; justify-content: space-between; align-items: baseline }

.budgets { display: grid; grid-template-columns: repeat(auto-fit, minmax(160px, 1fr)); gap: 12px }
.budget { padding: 12px 16px 10px }
.budget .label { font-weight: 600 }
.small, .small code { font-size: 11.5px }
.budget strong { font-size: 21px; font-weight: 600 }
.budget svg { display: block; width: 100%; height: 8px; margin: 4px 0 6px; border-radius: 4px; background: var(--line) }
rect { fill: var(--tone) } .pale { opacity: .35 }

dl > div { display: grid; grid-template-columns: 180px minmax(0, 1fr); gap: 2px 12px; padding: 8px 16px }
dl > div + div, .runs > * + *, tbody tr { border-top: 1px solid var(--line) }
dt { font-weight: 600 }
dd p:has(+ details:not([open])), td p:first-child:has(+ details:not([open])) { display: inline; margin-right: 12px }
:is(dd, td) p:first-child + details:not([open]) { display: inline-block }
dd p + p { margin-top: 3px }
dd code, .notice code { padding: 1px 4px; border-radius: 4px; background: color-mix(in srgb, var(--note) 14%, transparent) }

.legend { display: flex; flex-wrap: wrap; gap: 0 14px; margin-bottom: 8px; font-size: 12.5px }
.timeline {
  display: grid; grid-template-columns: fit-content(30%) minmax(0, 1fr); gap: 0 18px; align-items: center;
  padding: 12px 20px 8px 16px; color: var(--muted); font-size: 12.5px;
}
.timeline svg {
  width: 100%; height: 26px; overflow: visible;
  background: linear-gradient(var(--line), var(--line)) center / 100% 1px no-repeat;
}
.timeline rect { stroke: var(--tone); stroke-width: 4; stroke-linejoin: round }
.timeline a:hover rect { stroke-width: 8 }
.axis { display: flex; justify-content: space-between }

form { display: flex; flex-wrap: wrap; gap: 6px 14px; align-items: baseline; margin-bottom: 8px }
select {
  max-width: 60vw; padding: 4px 6px; border: 1px solid var(--line); border-radius: 6px;
  background: var(--card); color: inherit; font: inherit;
}
table { width: 100%; border-collapse: collapse }
th { color: var(--muted); font-size: 12.5px; font-weight: 600 }
th, td { padding: 7px 12px; text-align: left; vertical-align: baseline; overflow: hidden }
tr > :nth-child(2) { width: 22% }
tr > :is(:nth-child(1), :nth-child(n + 4)) { width: 1%; white-space: nowrap; font-variant-numeric: tabular-nums }
tr > :nth-child(n + 5) { text-align: right }
tr:target { background: color-mix(in srgb, var(--accent) 14%, transparent) }

.runs > p, .runs > details > summary { padding: 8px 16px; color: var(--text) }
.runs .dot + .muted { margin-left: 8px }
.run { padding: 16px; border-top: 1px solid var(--line); background: var(--page) }

@media (max-width: 680px) {
  main { padding: 18px 12px 40px }
  h1 { font-size: 20px }
  .budgets { gap: 8px }
  .budget { padding: 10px 12px 8px }
  .budget strong { font-size: 17px }
  output:empty { position: absolute }
  dl > div { grid-template-columns: minmax(0, 1fr); padding: 8px 12px }
  select { min-height: 36px; font-size: 16px }
  thead { display: none }
  tbody tr { display: flex; flex-wrap: wrap; gap: 2px 10px; align-items: baseline; padding: 8px 12px }
  tbody tr:first-child { border-top: 0 }
  tbody tr > td:nth-child(n) { width: auto; padding: 0 }
  td:nth-child(2) { flex: 1 }
  td:nth-child(3) { order: 1; flex-basis: 100% }
  td:nth-child(n + 5) { order: 2; color: var(--muted); font-size: 12.5px }
}
`

export const SCRIPT = `
for (const section of document.querySelectorAll('.calls')) {
  const form = section.querySelector('form')
  const rows = [...section.querySelectorAll('tbody tr')]
  const selects = [...form.querySelectorAll('select')]
  const filter = () => {
    for (const row of rows) row.hidden = selects.some(({ name, value }) => value && row.dataset[name] !== value)
    const shown = rows.filter((row) => !row.hidden).length
    form.querySelector('output').textContent = shown < rows.length ? shown + ' of ' + rows.length + ' calls' : ''
  }
  form.hidden = false
  form.addEventListener('change', filter)
  // A mark on the timeline leads to its row, which a filter may be hiding.
  section.parentElement.querySelector('.timeline').addEventListener('click', () => {
    form.reset()
    filter()
  })
}
`
