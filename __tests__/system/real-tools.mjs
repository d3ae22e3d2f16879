// Calls each listed tool once. It prints only whether the tool answered, since the job's log may be public.
const { INPUTS, URL: url, BEARER } = process.env
const inputs = JSON.parse(INPUTS)
const search = { query: inputs.query }
const ARGUMENTS = {
  linear_search: search,
  linear_get_issue: { id: inputs['linear-issue'] },
  linear_get_document: { id: inputs['linear-document'] },
  notion_search: search,
  notion_get_page: { id: inputs['notion-page'] },
  slack_search: search,
  slack_history: { channel: inputs['slack-channel'] },
  slack_get_thread: { link: inputs['slack-message'] },
  pr_context: {},
}

async function request(method, params) {
  const response = await fetch(url, {
    method: 'POST',
    headers: {
      authorization: `Bearer ${BEARER}`,
      accept: 'application/json, text/event-stream',
      'content-type': 'application/json',
    },
    body: JSON.stringify({ jsonrpc: '2.0', id: 1, method, params }),
  })
  return (await response.json()).result
}

const listed = (await request('tools/list', {})).tools.map(({ name }) => name)
for (const name of new Set([...Object.keys(ARGUMENTS), ...listed])) {
  const result = await request('tools/call', { name, arguments: ARGUMENTS[name] })
  const answered = result && !result.isError
  console.log(`${name}: ${answered ? `${Buffer.byteLength(result.content[0].text)} bytes` : 'FAILED'}`)
  if (!answered) process.exitCode = 1
}
