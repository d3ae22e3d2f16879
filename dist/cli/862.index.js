export const id = 862;
export const ids = [862];
export const modules = {

/***/ 74413:
/***/ ((__unused_webpack_module, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   Ae: () => (/* binding */ LOG_VERSION),
/* harmony export */   im: () => (/* binding */ OUTCOMES),
/* harmony export */   j7: () => (/* binding */ MARKS)
/* harmony export */ });
// The call log, `calls.jsonl`. Users store it, so every later release must open every earlier version.
const LOG_VERSION = 1;
const MARKS = ['after PR opened', 'external'];
/** `empty` is a search that found nothing; `refused` is an unknown tool, bad arguments or a check's refusal. */
const OUTCOMES = ['ok', 'empty', 'error', 'refused', 'over_budget'];


/***/ }),

/***/ 4584:
/***/ ((__unused_webpack_module, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   u: () => (/* binding */ addToTotals),
/* harmony export */   v: () => (/* binding */ totalsOf)
/* harmony export */ });
/** The recorder and the reader both count with this: a log whose totals disagree with its calls is unverified. */
function addToTotals(totals, { outcome, response_bytes }) {
    if (outcome === 'over_budget') {
        totals.over_budget += 1;
        return;
    }
    totals.calls += 1;
    totals.response_bytes += response_bytes;
    if (outcome === 'ok' || outcome === 'empty')
        totals.succeeded += 1;
}
/** The totals of an `end` line. Calls that a fronted server's own budget paid for are among them. */
function totalsOf(calls) {
    const totals = { calls: 0, succeeded: 0, response_bytes: 0, over_budget: 0 };
    for (const call of calls)
        addToTotals(totals, call);
    return totals;
}


/***/ }),

/***/ 14288:
/***/ ((__unused_webpack_module, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   Ej: () => (/* binding */ size),
/* harmony export */   hS: () => (/* binding */ counted),
/* harmony export */   p0: () => (/* binding */ duration),
/* harmony export */   zD: () => (/* binding */ grouped)
/* harmony export */ });
// Numbers as people read them. Not Intl, whose first use costs every process some 20 ms.
const grouped = (value) => String(Math.round(value)).replace(/\B(?=(\d{3})+$)/g, ',');
const counted = (count, noun) => `${grouped(count)} ${noun}${count === 1 ? '' : 's'}`;
const tenths = (value) => Math.round(value * 10) / 10;
function size(bytes) {
    if (bytes < 1024)
        return `${Math.round(bytes)} B`;
    return bytes < 1024 ** 2 ? `${tenths(bytes / 1024)} KiB` : `${tenths(bytes / 1024 ** 2)} MiB`;
}
function duration(ms) {
    if (ms < 1000)
        return `${Math.round(ms)} ms`;
    if (ms < 60_000)
        return `${tenths(ms / 1000)} s`;
    const seconds = Math.round(ms / 1000);
    return `${Math.floor(seconds / 60)} min${seconds % 60 === 0 ? '' : ` ${seconds % 60} s`}`;
}


/***/ }),

/***/ 31454:
/***/ ((__unused_webpack_module, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   W: () => (/* binding */ verdict)
/* harmony export */ });
/* harmony import */ var _units_js__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(14288);

/** The messages hold only numbers and fixed words, so they are safe in a step log and in a public repository. */
function verdict({ totals, verified }, rules) {
    const failures = [];
    const warnings = [];
    if (!verified) {
        failures.push('The call log is unverified: the proxy ended before it handed over its record, or the log was cut or edited. ' +
            'Calls may be missing or made up.');
    }
    if (totals.over_budget > 0) {
        const refusals = `The proxy refused ${(0,_units_js__WEBPACK_IMPORTED_MODULE_0__/* .counted */ .hS)(totals.over_budget, 'call')} for budget, so the agent may have missed context.`;
        const mend = 'Raise `max-calls` or `max-total-bytes`';
        if (rules.failOnBudget)
            failures.push(`${refusals} ${mend}, or set \`on-budget-exceeded\` to \`warn\`.`);
        else
            warnings.push(`${refusals} ${mend}, or set \`on-budget-exceeded\` to \`fail\` to fail the job on this.`);
    }
    const silent = totals.calls + totals.over_budget === 0;
    const checkAgent = "Agents skip a server that they cannot start: check the agent's MCP config and its prompt.";
    if (rules.requireCall && totals.succeeded === 0) {
        failures.push(`No call succeeded, and \`--require-call\` asks for one.${silent ? ` ${checkAgent}` : ''}`);
    }
    else if (silent && verified) {
        warnings.push(`The agent made no call. ${checkAgent}`);
    }
    return { failures, warnings };
}


/***/ }),

/***/ 84862:
/***/ ((__unused_webpack_module, __webpack_exports__, __webpack_require__) => {

// ESM COMPAT FLAG
__webpack_require__.r(__webpack_exports__);

// EXPORTS
__webpack_require__.d(__webpack_exports__, {
  review: () => (/* binding */ review)
});

// EXTERNAL MODULE: external "node:fs"
var external_node_fs_ = __webpack_require__(73024);
// EXTERNAL MODULE: external "node:util"
var external_node_util_ = __webpack_require__(57975);
// EXTERNAL MODULE: external "node:path"
var external_node_path_ = __webpack_require__(76760);
// EXTERNAL MODULE: external "node:stream/consumers"
var consumers_ = __webpack_require__(38321);
// EXTERNAL MODULE: ./node_modules/p-limit/index.js + 1 modules
var p_limit = __webpack_require__(70370);
// EXTERNAL MODULE: ./node_modules/yauzl/index.js
var yauzl = __webpack_require__(20663);
// EXTERNAL MODULE: ./node_modules/zod/v4/classic/schemas.js + 9 modules
var schemas = __webpack_require__(15649);
// EXTERNAL MODULE: ./node_modules/zod/v4/classic/iso.js
var iso = __webpack_require__(64377);
// EXTERNAL MODULE: ./src/server/arguments.ts
var server_arguments = __webpack_require__(92471);
// EXTERNAL MODULE: ./src/text/json.ts
var json = __webpack_require__(21789);
// EXTERNAL MODULE: ./src/audit/log-format.ts
var log_format = __webpack_require__(74413);
// EXTERNAL MODULE: ./src/audit/totals.ts
var audit_totals = __webpack_require__(4584);
;// CONCATENATED MODULE: ./src/audit/read-log.ts
// Opens a call log. The file may have been edited by the agent or by anyone since, so every shape is checked.





/** Far more than a proxy writes. They bound the time and memory that a planted file can cost. */
const MAX_LINE_LENGTH = 2 * 1024 ** 2;
const MAX_SALVAGED = { lines: 20_000, characters: 8 * 1024 ** 2 };
const count = schemas/* int */.Whr().nonnegative();
const stamped = { v: schemas/* literal */.euz(log_format/* LOG_VERSION */.Ae), ts: iso/* datetime */.w$({ offset: true }).max(35) };
const lineSchema = schemas/* discriminatedUnion */.gMt('type', [
    schemas/* object */.Ikc({
        ...stamped,
        type: schemas/* literal */.euz('start'),
        sources: schemas/* array */.YOg(schemas/* string */.YjP()),
        tools: schemas/* array */.YOg(schemas/* string */.YjP()),
        limits: schemas/* object */.Ikc({ max_calls: count, max_response_bytes: count, max_total_bytes: count }),
        servers: schemas/* array */.YOg(schemas/* object */.Ikc({
            name: schemas/* string */.YjP(),
            pin: schemas/* string */.YjP().optional(),
            max_calls: count.optional(),
            held: schemas/* string */.YjP().optional(),
        })),
        public: schemas/* boolean */.zMY().optional(),
    }),
    schemas/* object */.Ikc({
        ...stamped,
        type: schemas/* literal */.euz('call'),
        tool: schemas/* string */.YjP(),
        arguments: schemas/* unknown */.L5J().optional(),
        // Small enough that any sum of them is exact.
        response_bytes: schemas/* uint32 */.S8h(),
        error: schemas/* string */.YjP().nullable(),
        outcome: schemas/* enum */.k5n(log_format/* OUTCOMES */.im),
        duration_ms: schemas/* number */.aig().nonnegative().max(Number.MAX_SAFE_INTEGER),
        incomplete: schemas/* boolean */.zMY(),
        gaps: schemas/* array */.YOg(schemas/* string */.YjP()).optional(),
        redactions: count,
        items: schemas/* array */.YOg(schemas/* object */.Ikc({ source: schemas/* string */.YjP(), id: schemas/* string */.YjP(), link: schemas/* string */.YjP().optional(), marks: schemas/* array */.YOg(schemas/* enum */.k5n(log_format/* MARKS */.j7)) }))
            .optional(),
        budget: schemas/* string */.YjP().optional(),
        event: schemas/* literal */.euz('integration_outbound_blocked').optional(),
        field: schemas/* literal */.euz('server_check').optional(),
    }),
    schemas/* object */.Ikc({
        ...stamped,
        type: schemas/* literal */.euz('end'),
        totals: schemas/* object */.Ikc({ calls: count, succeeded: count, response_bytes: count, over_budget: count }),
        verified: schemas/* boolean */.zMY(),
    }),
]);
/** Throws when the text is not one run's log in a version that this release knows. */
function readLog(text) {
    const [first, ...rest] = parseLines(text);
    if (first?.type !== 'start')
        throw new Error('not a call log: it does not begin with a "start" line');
    if (rest.some((line) => line.type === 'start'))
        throw new Error('holds more than one run: give each its own file');
    const calls = rest.filter((line) => line.type === 'call');
    const last = rest.at(-1);
    const whole = last?.type === 'end' && rest.length === calls.length + 1 && addsUp(last, calls);
    return { start: first, calls, end: whole ? last : rebuiltEnd(first, calls) };
}
function writeLog(run) {
    return [run.start, ...run.calls, run.end].map((line) => `${JSON.stringify(line)}\n`).join('');
}
/** What can be saved from the file on disk when the proxy is gone. Only `start` is trusted. Never throws. */
function unverified(diskText, start) {
    const texts = diskText.slice(0, MAX_SALVAGED.characters).split('\n', MAX_SALVAGED.lines);
    const calls = texts.flatMap((text) => {
        if (text.length > MAX_LINE_LENGTH)
            return [];
        const line = lineSchema.safeParse(parseJson(text.trim())).data;
        if (line?.type !== 'call')
            return [];
        // The agent may have written these links.
        const items = line.items?.map(({ source, id, marks }) => ({ source, id, marks }));
        return [{ ...withBoundedArguments(line), ...(items && { items }) }];
    });
    return { start, calls, end: rebuiltEnd(start, calls) };
}
function parseLines(text) {
    const lines = [];
    const texts = text.trimEnd().split('\n');
    for (const [index, lineText] of texts.entries()) {
        if (lineText.trim() === '')
            continue;
        if (lineText.length > MAX_LINE_LENGTH)
            throw new Error(`not a call log: line ${index + 1} is over 2 MiB long`);
        // trim() also takes off a byte order mark and a carriage return.
        const value = (0,json/* parseJson */.q)(lineText.trim());
        const cutShort = value === undefined && index === texts.length - 1;
        if (cutShort)
            break;
        const parsed = lineSchema.safeParse(value);
        if (!parsed.success)
            throw new Error(whyUnreadable(value, parsed.error, index + 1, lines.length === 0));
        lines.push(parsed.data.type === 'call' ? withBoundedArguments(parsed.data) : parsed.data);
    }
    return lines;
}
function whyUnreadable(value, error, lineNumber, isFirst) {
    const version = schemas/* object */.Ikc({ v: schemas/* number */.aig() }).safeParse(value).data?.v;
    if (version !== undefined && version > log_format/* LOG_VERSION */.Ae) {
        return `written by a newer release (log version ${version}, and this one reads ${log_format/* LOG_VERSION */.Ae}): update context-proxy`;
    }
    const field = error.issues[0]?.path.join('.');
    const fault = field ? `has no valid "${field}"` : 'is not a JSON object';
    return `${isFirst ? 'not a call log' : 'damaged call log'}: line ${lineNumber} ${fault}`;
}
/** JSON.parse takes any depth, but JSON.stringify overflows the stack. */
function withBoundedArguments(call) {
    return (0,server_arguments/* isTooDeep */.f_)(call.arguments) ? { ...call, arguments: '[nested too deeply]' } : call;
}
function addsUp({ totals }, calls) {
    const counted = (0,audit_totals/* totalsOf */.v)(calls);
    return (totals.calls === counted.calls &&
        totals.succeeded === counted.succeeded &&
        totals.response_bytes === counted.response_bytes &&
        // Refusals past the first 1,000 are counted but not logged.
        totals.over_budget >= counted.over_budget);
}
function rebuiltEnd(start, calls) {
    return { v: log_format/* LOG_VERSION */.Ae, type: 'end', ts: (calls.at(-1) ?? start).ts, totals: (0,audit_totals/* totalsOf */.v)(calls), verified: false };
}

// EXTERNAL MODULE: ./src/audit/units.ts
var units = __webpack_require__(14288);
;// CONCATENATED MODULE: ./src/audit/find-runs.ts
// Finds the runs in logs, downloaded artifacts and folders of either.







const RUN_FILE = /\.(jsonl|zip)$/i;
const MAX_BYTES = 64 * 1024 ** 2;
const MAX_ZIP_ENTRIES = 1000;
const LOG_NAME = /(^|\/)calls\.jsonl$/;
const FILES_AT_ONCE = 8;
/** One bad file does not hide the others: it comes back among `unreadable`. */
async function findRuns(paths) {
    const files = new Map(paths.flatMap(filesAt).map((file) => [(0,external_node_path_.resolve)(file), file]));
    const results = await (0,p_limit/* default */.A)(FILES_AT_ONCE).map([...files.values()], async (name) => {
        try {
            return { name, run: readLog(await logTextOf(name)) };
        }
        catch (error) {
            return { name, reason: error.message };
        }
    });
    return {
        runs: results.filter((result) => 'run' in result),
        unreadable: results.filter((result) => 'reason' in result),
    };
}
/** A path that leads to no run stands for itself, and is reported when it is read. */
function filesAt(path) {
    if (!(0,external_node_fs_.statSync)(path, { throwIfNoEntry: false })?.isDirectory())
        return [path];
    const files = (0,external_node_fs_.readdirSync)(path, { recursive: true, withFileTypes: true })
        // macOS leaves a "._" twin beside each file that it copies or unpacks.
        .filter((entry) => entry.isFile() && RUN_FILE.test(entry.name) && !entry.name.startsWith('._'))
        .map((entry) => (0,external_node_path_.join)(entry.parentPath, entry.name));
    return files.length > 0 ? files.sort() : [path];
}
async function logTextOf(file) {
    const stats = (0,external_node_fs_.statSync)(file, { throwIfNoEntry: false });
    if (!stats)
        throw new Error('no such file or folder');
    if (stats.isDirectory())
        throw new Error('no .jsonl or .zip file in this folder');
    refuseOversized(stats.size);
    const bytes = (0,external_node_fs_.readFileSync)(file);
    if (bytes.toString('latin1', 0, 2) !== 'PK')
        return bytes.toString();
    const zip = await yauzl.fromBufferPromise(bytes).catch((error) => {
        throw new Error(`not a whole zip, so download it again (${error.message})`);
    });
    if (zip.entryCount > MAX_ZIP_ENTRIES)
        throw new Error(`too large: the zip has over ${MAX_ZIP_ENTRIES} entries`);
    const logs = [];
    for await (const entry of zip.eachEntry())
        if (LOG_NAME.test(entry.fileName))
            logs.push(entry);
    const [log] = logs;
    if (!log)
        throw new Error("not this action's artifact: the zip has no calls.jsonl");
    if (logs.length > 1)
        throw new Error('the zip holds more than one run: unpack it and review the folder');
    // yauzl stops as soon as an entry outgrows the size that it states.
    refuseOversized(log.uncompressedSize);
    return (0,consumers_.text)(await zip.openReadStreamPromise(log));
}
function refuseOversized(bytes) {
    if (bytes > MAX_BYTES)
        throw new Error(`too large: ${(0,units/* size */.Ej)(bytes)}, and the limit is ${(0,units/* size */.Ej)(MAX_BYTES)}`);
}

;// CONCATENATED MODULE: ./src/audit/readings.ts
// What a run read: the items of its calls, once each, with what was opened apart from what was only listed.
/** Exactly the links that the proxy builds. */
const PROXY_LINKS = [
    /^https:\/\/linear\.app\/\w[\w%-]{0,99}\/(issue|document|project)\/[\w-]{1,100}$/,
    /^https:\/\/www\.notion\.so\/[0-9a-f]{32}$/,
    /^https:\/\/([a-z0-9-]{1,63}\.){0,2}slack\.com\/archives\/\w{1,30}\/p\d{1,20}(\?thread_ts=[\d.]{1,21}(&cid=\w{1,30})?)?$/,
];
function readingOf({ source, id, link }, verified) {
    const clickable = verified && link !== undefined && PROXY_LINKS.some((pattern) => pattern.test(link));
    return { source, id, link: clickable ? link : undefined };
}
const keyOf = ({ source, id }) => `${source} ${id}`;
/** A search lists its hits. A Notion database, which is logged first, lists its rows. */
const isOnlyListed = (tool, place) => tool.endsWith('_search') || (tool === 'notion_get_page' && place > 0);
function readingsOf(calls, verified) {
    const opened = new Map();
    const inHistory = new Set();
    const listed = new Map();
    const marked = new Map();
    /** A page of history is up to 150 messages, so a channel's messages count as one reading. */
    function addToHistory(message) {
        if (inHistory.has(keyOf(message)))
            return;
        inHistory.add(keyOf(message));
        const channel = { ...message, id: message.id.split('/', 1)[0] ?? '' };
        const history = opened.get(keyOf(channel)) ?? readingOf(channel, verified);
        history.messages = (history.messages ?? 0) + 1;
        opened.set(keyOf(channel), history);
    }
    for (const { tool, items = [] } of calls) {
        for (const [place, item] of items.entries()) {
            const key = keyOf(item);
            if (isOnlyListed(tool, place))
                listed.set(key, item);
            else if (tool === 'slack_history')
                addToHistory(item);
            else
                opened.set(key, readingOf(item, verified));
            if (item.marks.length > 0) {
                const marks = [...new Set([...(marked.get(key)?.marks ?? []), ...item.marks])];
                marked.set(key, { ...readingOf(item, verified), marks });
            }
        }
    }
    const wasRead = (key) => opened.has(key) || inHistory.has(key);
    return {
        opened: [...opened.values()],
        listed: [...listed].filter(([key]) => !wasRead(key)).map(([, item]) => readingOf(item, verified)),
        marked: [...marked].sort(([a], [b]) => Number(wasRead(b)) - Number(wasRead(a))).map(([, reading]) => reading),
    };
}

;// CONCATENATED MODULE: ./src/audit/tool-names.ts
const UNKNOWN_TOOL = '(unknown tool)';
/** A name that the proxy did not offer is text of the agent's choosing, so all such names count as one. */
function toolNamer({ tools }) {
    const offered = new Set(tools);
    return (spelled) => (offered.has(spelled) ? spelled : UNKNOWN_TOOL);
}

;// CONCATENATED MODULE: ./src/audit/findings.ts
// What a person wants to know about one run, as plain data. `review --json` prints it as it is.



function findingsOf(run) {
    const { start, calls, end } = run;
    return {
        status: statusOf(run),
        verified: end.verified,
        public: start.public === true,
        started: start.ts,
        sources: start.sources,
        totals: end.totals,
        budgets: budgetsOf(run),
        tools: toolUseOf(calls, toolNamer(start)),
        ...readingsOf(calls, end.verified),
        concerns: calls.flatMap((call, index) => concernsOf(call, index + 1)),
        servers: start.servers,
    };
}
function statusOf({ end }) {
    if (!end.verified)
        return 'unverified';
    if (end.totals.over_budget > 0)
        return 'over_budget';
    return end.totals.calls === 0 ? 'no_calls' : 'ok';
}
function budgetsOf({ start: { limits, servers }, calls, end }) {
    const paid = new Map();
    let largest = 0;
    for (const { outcome, budget, response_bytes } of calls) {
        if (outcome === 'over_budget')
            continue;
        paid.set(budget, (paid.get(budget) ?? 0) + 1);
        largest = Math.max(largest, response_bytes);
    }
    return [
        { name: 'max-calls', used: paid.get(undefined) ?? 0, allowed: limits.max_calls },
        { name: 'max-response-bytes', used: largest, allowed: limits.max_response_bytes },
        { name: 'max-total-bytes', used: end.totals.response_bytes, allowed: limits.max_total_bytes },
        ...servers.flatMap(({ name, max_calls }) => max_calls === undefined
            ? []
            : [{ name: 'max-calls', server: name, used: paid.get(name) ?? 0, allowed: max_calls }]),
    ];
}
function toolUseOf(calls, offeredName) {
    const uses = new Map();
    for (const call of calls) {
        if (call.outcome === 'over_budget')
            continue;
        const tool = offeredName(call.tool);
        const use = uses.get(tool) ?? { tool, calls: 0, response_bytes: 0 };
        use.calls += 1;
        use.response_bytes += call.response_bytes;
        uses.set(tool, use);
    }
    return [...uses.values()].sort((a, b) => b.calls - a.calls);
}
function concernsOf(call, place) {
    const concerns = [];
    const add = (kind, detail) => {
        concerns.push({ kind, call: place, tool: call.tool, arguments: call.arguments, detail });
    };
    if (call.outcome !== 'ok')
        add(call.event === undefined ? call.outcome : 'blocked', call.error ?? undefined);
    if (call.incomplete)
        add('incomplete', call.gaps?.join('; '));
    if (call.redactions > 0)
        add('redacted', (0,units/* counted */.hS)(call.redactions, 'secret'));
    return concerns;
}

;// CONCATENATED MODULE: ./src/audit/overview.ts
// Many runs together, for a team that is choosing its budgets and scopes.
const TOP = 10;
function overviewOf(all) {
    const newestFirst = all.toSorted((a, b) => Date.parse(b.started) - Date.parse(a.started));
    const statuses = { ok: 0, no_calls: 0, over_budget: 0, unverified: 0 };
    for (const { status } of all)
        statuses[status] += 1;
    const budgets = newestFirst.flatMap((findings) => findings.budgets);
    const opened = newestFirst.flatMap((findings) => findings.opened);
    const failures = newestFirst
        .flatMap((findings) => findings.concerns)
        .filter(({ kind }) => kind === 'error' || kind === 'refused' || kind === 'blocked');
    return {
        runs: all.length,
        statuses,
        budgets: groups(budgets, ({ name, server }) => `${name} ${server ?? ''}`).map(budgetUse),
        most_read: commonest(opened, ({ source, id }) => `${source} ${id}`).map((same) => ({
            ...same[0],
            messages: undefined,
            runs: same.length,
        })),
        // Errors that differ only in a number, as two missing tickets do, are one kind.
        errors: commonest(failures, ({ tool, detail = '' }) => `${tool} ${detail.replace(/\d+/g, '0')}`).map((same) => ({
            tool: same[0].tool,
            error: same[0].detail,
            calls: same.length,
        })),
    };
}
/** In order of first appearance. Map.groupBy is not in Node 20. */
function groups(values, keyOf) {
    const byKey = new Map();
    for (const value of values) {
        const key = keyOf(value);
        const group = byKey.get(key);
        if (group)
            group.push(value);
        else
            byKey.set(key, [value]);
    }
    return [...byKey.values()];
}
const commonest = (values, keyOf) => groups(values, keyOf)
    .sort((a, b) => b.length - a.length)
    .slice(0, TOP);
function budgetUse(same) {
    const { name, server, allowed } = same[0];
    const used = same.map((budget) => budget.used).sort((a, b) => a - b);
    const at = (index) => used[index] ?? 0;
    const middle = (used.length - 1) / 2;
    const median = (at(Math.floor(middle)) + at(Math.ceil(middle))) / 2;
    return { name, server, median, maximum: at(used.length - 1), allowed };
}

;// CONCATENATED MODULE: ./src/audit/phrase.ts
// The one way that a log's text reaches a reader. A bare string in a phrase is our own wording; all else is quoted.
const UNSEEN = /[\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}]/gu;
/** A runner obeys `::name::` at the start of a line, and `##[name]` anywhere in one. */
const WORKFLOW_COMMAND = /^(\s*):(?=:)|#(?=#\[)/g;
const unicodeEscape = (text) => text.replace(/[^]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
/** One line in which controls, invisible characters and workflow commands are spelled out, as JSON would. */
function printable(text) {
    return text
        .replace(UNSEEN, unicodeEscape)
        .replace(WORKFLOW_COMMAND, (match, indent = '') => indent + unicodeEscape(match.slice(-1)));
}
function clipped(text, length) {
    const line = text.slice(0, length).replace(/\s+/g, ' ').trim();
    return text.length > length ? `${line.replace(/\p{Cs}$/u, '')}…` : line;
}
const quote = (text, length, link) => ({
    quote: clipped(text, length) || '""',
    link,
});
/** Our own wording, with its `backticks` as quotes. */
const prose = (text) => text.split('`').map((part, index) => (index % 2 ? { quote: part } : part));
const joined = (phrases, separator) => phrases.flatMap((phrase, index) => (index === 0 ? phrase : [separator, ...phrase]));
const toText = (phrase) => printable(phrase.map((span) => (typeof span === 'string' ? span : span.quote)).join(''));
/** Also escapes what Markdown acts on, in case a reader takes the HTML for Markdown. */
const escapeHtml = (text) => printable(text).replace(/[&<>"'`|[\]]/g, (character) => `&#${character.charCodeAt(0)};`);
/** GitHub leaves the inside of `code` and `a` alone: no mention, issue link, emoji, autolink or math. */
function toHtml(phrase) {
    const spanHtml = (span) => {
        if (typeof span === 'string')
            return escapeHtml(span);
        const text = escapeHtml(span.quote);
        return span.link === undefined ? `<code>${text}</code>` : `<a href="${escapeHtml(span.link)}">${text}</a>`;
    };
    return phrase.map(spanHtml).join('');
}

// EXTERNAL MODULE: external "node:crypto"
var external_node_crypto_ = __webpack_require__(77598);
// EXTERNAL MODULE: ./src/text/format.ts
var format = __webpack_require__(98488);
;// CONCATENATED MODULE: ./src/audit/report-assets.ts
// The report's style sheet and script. Both are constants: the page's security policy admits them by their hashes.
const STYLE = `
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
`;
const SCRIPT = `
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
`;

;// CONCATENATED MODULE: ./src/audit/wording.ts
// The findings in words. The summary, the report and the terminal lay out the same phrases, at their own length.





const NAME_LENGTH = 80;
/** More than a real run has. With Room, these keep the summary of a forged log within GitHub's limit. */
const MAX_ROWS = 50;
const MAX_SOURCES = 8;
const STATUSES = {
    ok: { label: 'Within budget', tone: 'good' },
    no_calls: { label: 'No calls', tone: 'warn' },
    over_budget: { label: 'Over budget', tone: 'warn' },
    unverified: { label: 'Unverified', tone: 'bad' },
};
const OUTCOME_WORDS = {
    ok: { label: 'ok', tone: 'good' },
    empty: { label: 'found nothing', tone: 'note' },
    error: { label: 'error', tone: 'warn' },
    refused: { label: 'refused', tone: 'bad' },
    over_budget: { label: 'over budget', tone: 'bad' },
};
const CONCERNS = [
    ['blocked', 'Blocked by a check', 'bad'],
    ['refused', 'Refused', 'bad'],
    ['over_budget', 'Over budget', 'bad'],
    ['error', 'Errors', 'warn'],
    ['empty', 'Found nothing', 'note'],
    ['incomplete', 'Incomplete', 'warn'],
    ['redacted', 'Secrets redacted', 'warn'],
];
const MARK_LABELS = { 'after PR opened': 'After PR opened', external: 'External' };
const SOURCE_LABELS = new Map([
    ['linear', 'Linear'],
    ['notion', 'Notion'],
    ['slack', 'Slack'],
]);
const PUBLIC_NOTE = 'This is a public repository, so arguments, items and error text are left out.';
function headline(findings) {
    const { status, totals, opened, concerns, marked, servers } = findings;
    if (status === 'no_calls')
        return 'The agent made no calls';
    const toCheck = concerns.length + marked.length + servers.filter(({ held }) => held !== undefined).length;
    const refused = concerns.filter(({ kind }) => kind === 'refused' || kind === 'blocked').length;
    const facts = [
        (0,units/* counted */.hS)(totals.calls, 'call') + (refused > 0 ? ` (${(0,units/* grouped */.zD)(refused)} refused)` : ''),
        ...(findings.public ? [] : [`${(0,units/* counted */.hS)(opened.length, 'item')} opened`]),
        ...(toCheck > 0 ? [`${(0,units/* counted */.hS)(toCheck, 'thing')} to check`] : []),
    ];
    return `${STATUSES[status].label}: ${facts.join(', ')}`;
}
function overviewHeadline({ runs, statuses }) {
    const counts = Object.keys(STATUSES)
        .filter((status) => statuses[status] > 0)
        .map((status) => `${(0,units/* grouped */.zD)(statuses[status])} ${status === 'no_calls' ? 'with ' : ''}${STATUSES[status].label}`);
    return `${(0,units/* counted */.hS)(runs, 'run')}: ${counts.join(', ').toLowerCase()}`;
}
function budgetLabel({ name, server }) {
    if (server !== undefined)
        return ['Calls to ', quote(server, NAME_LENGTH)];
    return [{ 'max-calls': 'Calls', 'max-response-bytes': 'Largest result', 'max-total-bytes': 'All results' }[name]];
}
const budgetAmount = ({ name }, amount) => name === 'max-calls' ? String(amount) : (0,units/* size */.Ej)(amount);
const share = (used, allowed) => (used === 0 ? 0 : Math.min(1, used / allowed));
function textBar(used, allowed) {
    const filled = Math.ceil(share(used, allowed) * 10);
    return '▰'.repeat(filled) + '▱'.repeat(10 - filled);
}
/** A built-in tool's lone argument reads best without its name. */
function argumentsText(value) {
    if (value === undefined)
        return '';
    const json = JSON.stringify(value);
    if (json === '{}')
        return '';
    const lone = /^\{"(query|id|link|channel)":"/.exec(json);
    return lone && Object.keys(value).length === 1 ? json.slice(lone[0].length - 1, -1) : json;
}
/** Titles are never logged, so an item is named by its id, made as readable as it can be. */
function readingPhrase({ source, id, link, messages }) {
    const message = source === 'slack' ? /^(.+)\/(\d{10})\.\d+$/.exec(id.slice(0, 2 * NAME_LENGTH)) : null;
    const linearKind = /\/(document|project)\/[^/]+$/.exec(link ?? '')?.[1];
    let name = id;
    if (message)
        name = `${message[1]} ${(0,format/* timestamp */.vE)(Number(message[2]) * 1000)}`;
    else if (linearKind)
        name = `${linearKind} ${id}`;
    else if (/^[0-9a-f]{32}$/.test(id))
        name = `page ${id.slice(0, 4)}…${id.slice(-6)}`;
    const amount = messages === undefined ? [] : [` (${(0,units/* counted */.hS)(messages, 'message')} of history)`];
    return [quote(name, NAME_LENGTH, link), ...amount];
}
function capped(values, room, phraseOf) {
    const shown = values.slice(0, room).map(phraseOf);
    return values.length > room ? [...shown, [`and ${(0,units/* grouped */.zD)(values.length - room)} more`]] : shown;
}
const readingList = (readings, room) => joined(capped(readings, room, readingPhrase), ', ');
const readingLines = (readings, room) => room.linePerItem ? capped(readings, room.items, readingPhrase) : [readingList(readings, room.items)];
function sectionsOf(findings, room) {
    return [
        findings.public
            ? { title: 'Tools used', rows: toolRows(findings) }
            : { title: 'What was read', rows: sourceRows(findings, room) },
        { title: 'Needs attention', rows: [...concernRows(findings, room), ...markRows(findings, room)] },
        { title: 'Servers', rows: serverRows(findings, room) },
    ].filter(({ rows }) => rows.length > 0);
}
function toolRows({ tools }) {
    return tools.slice(0, MAX_ROWS).map(({ tool, calls, response_bytes }) => ({
        label: [quote(tool, NAME_LENGTH)],
        lines: [[`${(0,units/* counted */.hS)(calls, 'call')}, ${(0,units/* size */.Ej)(response_bytes)}`]],
    }));
}
function sourceRows({ sources, opened, listed }, room) {
    const names = new Set([...sources, ...[...opened, ...listed].map(({ source }) => source)]);
    return [...names].slice(0, MAX_SOURCES).map((name) => {
        const from = (readings) => readings.filter(({ source }) => source === name);
        const [wasOpened, wasListed] = [from(opened), from(listed)];
        const nothing = wasListed.length > 0 ? 'Nothing opened' : 'Nothing';
        return {
            label: [SOURCE_LABELS.get(name) ?? quote(name, NAME_LENGTH)],
            lines: wasOpened.length > 0 ? readingLines(wasOpened, room) : [[nothing]],
            folded: wasListed.length > 0
                ? {
                    label: `${(0,units/* grouped */.zD)(wasListed.length)} seen but not opened`,
                    content: readingList(wasListed, room.items * 4),
                }
                : undefined,
        };
    });
}
function concernRows({ concerns, totals }, room) {
    return CONCERNS.flatMap(([kind, label, tone]) => {
        const ofKind = concerns.filter((concern) => concern.kind === kind);
        if (ofKind.length === 0)
            return [];
        const repeats = groups(ofKind, (concern) => JSON.stringify([concern.tool, concern.arguments, concern.detail]));
        const count = kind === 'over_budget' ? totals.over_budget : ofKind.length;
        const lines = capped(repeats, room.lines, (same) => concernPhrase(same[0], same.length, room));
        return [{ label: [count > 1 ? `${label} (${(0,units/* grouped */.zD)(count)})` : label], tone, lines }];
    });
}
function concernPhrase(concern, times, room) {
    const asked = argumentsText(concern.arguments);
    const detail = concern.kind === 'over_budget' ? undefined : concern.detail;
    return [
        quote(concern.tool, NAME_LENGTH),
        ...(asked ? [' ', quote(asked, room.quote / 2)] : []),
        ...(detail ? [' → ', quote(detail, room.quote)] : []),
        ...(times > 1 ? [` ×${(0,units/* grouped */.zD)(times)}`] : []),
    ];
}
function markRows({ marked }, room) {
    return log_format/* MARKS */.j7.flatMap((mark) => {
        const readings = marked.filter(({ marks }) => marks.includes(mark));
        if (readings.length === 0)
            return [];
        return [{ label: [MARK_LABELS[mark]], tone: 'warn', lines: readingLines(readings, room) }];
    });
}
function serverRows({ servers }, room) {
    return servers.slice(0, MAX_ROWS).map(({ name, pin, held }) => ({
        label: [quote(name, NAME_LENGTH)],
        tone: held === undefined ? 'good' : 'bad',
        lines: [
            pin === undefined ? ['Not reached, so it has no pin'] : [quote(`pin: ${pin}`, 100)],
            ...(held === undefined ? [] : [['Held: ', quote(held, Math.max(room.quote, 400))]]),
        ],
    }));
}
function overviewSections({ most_read, errors }, room) {
    const mostRead = most_read.map((reading) => {
        const source = SOURCE_LABELS.get(reading.source) ?? quote(reading.source, NAME_LENGTH);
        return { label: [(0,units/* counted */.hS)(reading.runs, 'run')], lines: [[source, ' ', ...readingPhrase(reading)]] };
    });
    const commonest = errors.map(({ tool, error, calls }) => {
        const reason = error ? [' → ', quote(error, room.quote)] : [];
        return { label: [(0,units/* counted */.hS)(calls, 'call')], lines: [[quote(tool, NAME_LENGTH), ...reason]] };
    });
    return [
        { title: 'Most read', rows: mostRead },
        { title: 'Commonest errors', rows: commonest },
    ].filter(({ rows }) => rows.length > 0);
}

;// CONCATENATED MODULE: ./src/audit/report-calls.ts
// The report's timeline and its table of calls.







const QUOTE_LENGTH = 2000;
const MAX_ITEMS = 200;
const percent = (fraction) => `${(fraction * 100).toFixed(2)}%`;
const nameHtml = (tool) => escapeHtml(clipped(tool, NAME_LENGTH));
/** One lane for each source or server. It repeats the table, so keyboards and screen readers pass over it. */
function timelineHtml({ start, calls }, idPrefix) {
    const offeredName = toolNamer(start);
    const placed = calls.map((call, index) => ({
        call,
        place: index + 1,
        began: Date.parse(call.ts),
        lane: laneOf(offeredName(call.tool)),
    }));
    const first = placed.reduce((earliest, { began }) => Math.min(earliest, began), Infinity);
    const span = placed.reduce((longest, { began, call }) => Math.max(longest, began + call.duration_ms - first), 1);
    const mark = ({ call, place, began }) => {
        const { label, tone } = OUTCOME_WORDS[call.outcome];
        const title = `${place}. ${nameHtml(call.tool)}: ${label}, ${(0,units/* duration */.p0)(call.duration_ms)}`;
        const box = `x="${percent((began - first) / span)}" width="${percent(Math.max(call.duration_ms / span, 0.002))}"`;
        return `<a href="#${idPrefix}-${place}" tabindex="-1"><title>${title}</title><rect class="${tone}" ${box} y="7" height="12"/></a>`;
    };
    const lanes = groups(placed, ({ lane }) => lane).map((same) => `<span>${nameHtml(same[0].lane)}</span><svg>${same.map(mark).join('')}</svg>`);
    const axis = [0, span / 2, span].map((ms) => `<span>${ms === 0 ? '0' : (0,units/* duration */.p0)(ms)}</span>`).join('');
    const legend = outcomesIn(calls).map(({ label, tone }) => `<span class="dot ${tone}">${label}</span>`);
    return `<section><div class="bar"><h2>Timeline</h2><p class="legend muted">${legend.join('')}</p></div>
<div class="card timeline" role="img" aria-label="${(0,units/* counted */.hS)(calls.length, 'call')} over ${(0,units/* duration */.p0)(span)}, listed in the table below">
${lanes.join('\n')}<span></span><p class="axis">${axis}</p></div></section>`;
}
function laneOf(tool) {
    if (tool === UNKNOWN_TOOL)
        return 'unknown';
    return tool === 'pr_context' ? 'pull request' : (tool.split(tool.includes('__') ? '__' : '_', 1)[0] ?? tool);
}
const outcomesIn = (calls) => log_format/* OUTCOMES */.im.filter((outcome) => calls.some((call) => call.outcome === outcome)).map((one) => OUTCOME_WORDS[one]);
function callsHtml({ start, calls, end }, idPrefix) {
    const offeredName = toolNamer(start);
    const tools = [...new Set(calls.map((call) => nameHtml(offeredName(call.tool))))].sort();
    const select = (name, label, options) => `<label>${label} <select name="${name}"><option value="">All</option>${options.map((option) => `<option>${option}</option>`).join('')}</select></label>`;
    const rows = calls.map((call, index) => {
        const { label, tone } = OUTCOME_WORDS[call.outcome];
        return `<tr id="${idPrefix}-${index + 1}" data-tool="${nameHtml(offeredName(call.tool))}" data-outcome="${label}">
<td class="muted">${index + 1}</td><td>${toHtml([quote(call.tool, NAME_LENGTH)])}</td>
<td>${callDetails(call, end.verified)}</td><td><span class="dot ${tone}">${label}</span></td>
<td>${(0,units/* size */.Ej)(call.response_bytes)}</td><td>${(0,units/* duration */.p0)(call.duration_ms)}</td></tr>`;
    });
    const heads = ['#', 'Tool', 'Arguments', 'Outcome', 'Size', 'Time'].map((head) => `<th scope="col">${head}</th>`);
    const outcomes = outcomesIn(calls).map(({ label }) => label);
    return `<section class="calls"><div class="bar"><h2>Calls</h2><form hidden autocomplete="off">
<output class="muted"></output>${select('tool', 'Tool', tools)}${select('outcome', 'Outcome', outcomes)}</form></div>
<div class="card"><table><thead><tr>${heads.join('')}</tr></thead><tbody>
${rows.join('\n')}
</tbody></table></div></section>`;
}
function callDetails(call, verified) {
    const asked = argumentsText(call.arguments);
    const notes = [
        ...(call.error === null ? [] : [call.error]),
        ...(call.incomplete ? [call.gaps ? `incomplete: ${call.gaps.join('; ')}` : 'incomplete'] : []),
        ...(call.redactions > 0 ? [`${(0,units/* counted */.hS)(call.redactions, 'secret')} redacted`] : []),
    ];
    const readings = (call.items ?? []).map((item) => readingOf(item, verified));
    const items = toHtml(readingList(readings, MAX_ITEMS));
    return [
        asked && `<p>${toHtml([quote(asked, QUOTE_LENGTH)])}</p>`,
        ...notes.map((note) => `<p class="muted">${escapeHtml(clipped(note, QUOTE_LENGTH))}</p>`),
        items && `<details><summary>${(0,units/* counted */.hS)(readings.length, 'item')}</summary>${items}</details>`,
    ].join('');
}

// EXTERNAL MODULE: ./src/audit/verdict.ts
var verdict = __webpack_require__(31454);
;// CONCATENATED MODULE: ./src/audit/report.ts
// report.html: one file that loads nothing, and reads in full without its script.










const ROOM = { lines: 10, items: 50, quote: 400 };
/** Past this many runs, a page with every call would be too heavy to open. */
const MAX_DETAILED_RUNS = 50;
function renderReport(runs) {
    const reviewed = runs.map((named) => ({ ...named, findings: findingsOf(named.run) }));
    const [only] = reviewed;
    const body = only && reviewed.length === 1 ? oneRun(only) : manyRuns(reviewed);
    // Should escaping ever fail, the browser still runs and loads nothing but these two.
    const policy = `default-src 'none'; style-src ${hashOf(STYLE)}; script-src ${hashOf(SCRIPT)}; base-uri 'none'; form-action 'none'`;
    return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="referrer" content="no-referrer">
<title>Context Proxy review</title>
<style>${STYLE}</style>
</head>
<body>
<main>
${body}
</main>
<script>${SCRIPT}</script>
</body>
</html>
`;
}
const hashOf = (source) => `'sha256-${(0,external_node_crypto_.createHash)('sha256').update(source).digest('base64')}'`;
const header = (title, tone, subtitle) => `<header><p class="brand">Context Proxy</p><h1 class="dot ${tone}">${title}</h1><p class="muted">${subtitle}</p></header>`;
function oneRun(reviewed) {
    const { name, findings } = reviewed;
    const subtitle = `${escapeHtml(name)} · started ${(0,format/* timestamp */.vE)(findings.started)} UTC`;
    return header(headline(findings), STATUSES[findings.status].tone, subtitle) + runBody(reviewed, 'call');
}
function runBody({ run, findings }, idPrefix) {
    const { failures, warnings } = (0,verdict/* verdict */.W)(findings, { failOnBudget: false, requireCall: false });
    const notice = (tone) => (text) => `<p class="notice ${tone}">${toHtml(prose(text))}</p>`;
    return [
        ...failures.map(notice('bad')),
        ...warnings.map(notice('warn')),
        ...(findings.public ? [notice('note')(PUBLIC_NOTE)] : []),
        `<div class="budgets">${findings.budgets.map((budget) => budgetCard(budget)).join('')}</div>`,
        run.calls.length > 0 ? timelineHtml(run, idPrefix) : '',
        ...sectionsOf(findings, ROOM).map(sectionHtml),
        run.calls.length > 0 ? callsHtml(run, idPrefix) : '',
    ].join('\n');
}
/** Over many runs, `used` is the median, and a paler bar reaches to the maximum. */
function budgetCard(budget, maximum) {
    const amount = (value) => budgetAmount(budget, value);
    const bar = (value, style) => `<rect class="${style}" height="8" width="${percent(share(value, budget.allowed))}"/>`;
    // A full page is normal: the rest comes on the next one.
    const spent = budget.name !== 'max-response-bytes' && (maximum ?? budget.used) >= budget.allowed;
    const footer = maximum === undefined ? `<code>${budget.name}</code>` : `Median. The most was ${amount(maximum)}.`;
    return `<div class="card budget${spent ? ' warn' : ''}">
<p class="label">${toHtml(budgetLabel(budget))}</p>
<p><strong>${amount(budget.used)}</strong> <span class="muted">of ${amount(budget.allowed)}</span></p>
<svg aria-hidden="true">${maximum === undefined ? '' : bar(maximum, 'pale')}${bar(budget.used, 'used')}</svg>
<p class="muted small">${footer}</p></div>`;
}
function sectionHtml({ title, rows }) {
    const rowHtml = ({ label, tone, lines, folded }) => {
        const fold = folded ? `<details><summary>${folded.label}</summary>${toHtml(folded.content)}</details>` : '';
        const content = lines.map((line) => `<p>${toHtml(line)}</p>`).join('');
        return `<div><dt${tone ? ` class="dot ${tone}"` : ''}>${toHtml(label)}</dt><dd>${content}${fold}</dd></div>`;
    };
    return `<section><h2>${title}</h2><dl class="card">${rows.map(rowHtml).join('\n')}</dl></section>`;
}
function manyRuns(reviewed) {
    const overview = overviewOf(reviewed.map(({ findings }) => findings));
    const { unverified, ok } = overview.statuses;
    const tone = unverified > 0 ? 'bad' : ok < overview.runs ? 'warn' : 'good';
    const isOk = ({ findings }) => Number(findings.status === 'ok');
    const ordered = reviewed.toSorted((a, b) => isOk(a) - isOk(b) || Date.parse(b.findings.started) - Date.parse(a.findings.started));
    const cards = overview.budgets.map((budget) => budgetCard({ ...budget, used: budget.median }, budget.maximum));
    const limited = `The first ${(0,units/* counted */.hS)(MAX_DETAILED_RUNS, 'run')} open here. Review any other on its own to see its calls.`;
    return [
        header(overviewHeadline(overview), tone, 'Budgets are shown against the limits of the newest run'),
        `<div class="budgets">${cards.join('')}</div>`,
        ...overviewSections(overview, ROOM).map(sectionHtml),
        `<section><h2>Runs</h2><div class="card runs">${ordered.map(listedRun).join('\n')}</div>`,
        `${ordered.length > MAX_DETAILED_RUNS ? `<p class="muted">${limited}</p>` : ''}</section>`,
    ].join('\n');
}
function listedRun(reviewed, index) {
    const { name, findings } = reviewed;
    const title = `<span class="dot ${STATUSES[findings.status].tone}">${headline(findings)}</span>
<span class="muted">${(0,format/* timestamp */.vE)(findings.started)} ${toHtml([quote(name, 300)])}</span>`;
    if (index >= MAX_DETAILED_RUNS)
        return `<p>${title}</p>`;
    return `<details><summary>${title}</summary><div class="run">${runBody(reviewed, `run-${index + 1}-call`)}</div></details>`;
}

;// CONCATENATED MODULE: ./src/audit/terminal.ts
// The findings as plain text, safe in a terminal and in a step log.





const terminal_ROOM = { lines: 5, items: 8, quote: 160, linePerItem: true };
const MAX_TROUBLED_RUNS = 20;
function renderRunText(findings) {
    const { failures, warnings } = (0,verdict/* verdict */.W)(findings, { failOnBudget: false, requireCall: false });
    const budgets = findings.budgets.map((budget) => [
        budgetLabel(budget),
        [textBar(budget.used, budget.allowed)],
        [`${budgetAmount(budget, budget.used)} of ${budgetAmount(budget, budget.allowed)}`],
    ]);
    return paragraphs([
        [
            headline(findings),
            toText([`Started ${(0,format/* timestamp */.vE)(findings.started)} UTC, from `, quote(findings.name, 300)]),
        ],
        [...failures, ...warnings, ...(findings.public ? [PUBLIC_NOTE] : [])],
        ['Budgets', ...columns(budgets)],
        ...sectionsOf(findings, terminal_ROOM).map(sectionLines),
    ]);
}
function renderOverviewText(overview, runs) {
    const budgets = overview.budgets.map((budget) => [
        budgetLabel(budget),
        ...[budget.median, budget.maximum, budget.allowed].map((amount) => [budgetAmount(budget, amount)]),
    ]);
    const troubled = runs.filter(({ status }) => status !== 'ok');
    const troubledRows = troubled
        .slice(0, MAX_TROUBLED_RUNS)
        .map(({ status, name }) => [[STATUSES[status].label], [quote(name, 300)]]);
    const unlisted = troubled.length - troubledRows.length;
    return paragraphs([
        [overviewHeadline(overview)],
        ['Budgets', ...columns([[[''], ['median'], ['maximum'], ['allowed']], ...budgets])],
        ...overviewSections(overview, terminal_ROOM).map(sectionLines),
        troubled.length > 0 ? ['Runs to look at', ...columns(troubledRows)] : [],
        unlisted > 0 ? [`${(0,units/* grouped */.zD)(unlisted)} more are listed by --json and --html.`] : [],
    ]);
}
const paragraphs = (blocks) => blocks
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join('\n'))
    .join('\n\n');
function sectionLines({ title, rows }) {
    const cells = rows.flatMap(({ label, lines, folded }) => [...lines, ...(folded ? [[folded.label]] : [])].map((line, index) => [
        index === 0 ? label : [],
        line,
        linksOf(line),
    ]));
    return [title, ...columns(cells)];
}
const linksOf = (line) => line.flatMap((span) => (typeof span === 'string' ? [] : (span.link ?? [])));
/** A row's last cell runs on, and widens no column. */
function columns(rows) {
    const texts = rows.map((cells) => cells.map(toText).filter((cell, index) => cell !== '' || index === 0));
    const widths = [];
    for (const cells of texts)
        cells.slice(0, -1).forEach((cell, index) => (widths[index] = Math.max(widths[index] ?? 0, cell.length)));
    return texts.map((cells) => `  ${cells.map((cell, index) => cell.padEnd(widths[index] ?? 0)).join('  ')}`.trimEnd());
}

;// CONCATENATED MODULE: ./src/cli/review.ts









/** Gives 1 when a run broke a budget or is unverified, and 2 when a file cannot be read. */
async function review(args) {
    const { values, positionals } = (0,external_node_util_.parseArgs)({
        args,
        allowPositionals: true,
        options: { json: { type: 'boolean' }, html: { type: 'string' } },
    });
    // `review --html *.jsonl` would write the report over the first log.
    if (RUN_FILE.test(values.html ?? ''))
        throw new Error('`--html` takes the file to write, as in: --html report.html');
    if (positionals.length === 0)
        throw new Error('Name a log, a zip or a folder, as in: context-proxy review calls.jsonl');
    const { runs, unreadable } = await findRuns(positionals);
    for (const { name, reason } of unreadable)
        console.error(printable(`Cannot review ${name}: ${reason}`));
    const findings = runs.map(({ name, run }) => ({ name, ...findingsOf(run) }));
    const [first] = findings;
    if (!first)
        return 2;
    if (values.html !== undefined)
        (0,external_node_fs_.writeFileSync)(values.html, renderReport(runs));
    if (values.json)
        console.log(printable(JSON.stringify({ overview: overviewOf(findings), runs: findings, unreadable })));
    else
        console.log(findings.length === 1 ? renderRunText(first) : renderOverviewText(overviewOf(findings), findings));
    if (unreadable.length > 0)
        return 2;
    return findings.some((run) => (0,verdict/* verdict */.W)(run, { failOnBudget: true, requireCall: false }).failures.length > 0) ? 1 : 0;
}


/***/ }),

/***/ 92471:
/***/ ((__unused_webpack_module, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   $4: () => (/* binding */ requiredText),
/* harmony export */   SP: () => (/* binding */ readPage),
/* harmony export */   f_: () => (/* binding */ isTooDeep),
/* harmony export */   kP: () => (/* binding */ optionalCount),
/* harmony export */   lR: () => (/* binding */ readArguments),
/* harmony export */   yv: () => (/* binding */ PAGE_PARAMETER)
/* harmony export */ });
/* harmony import */ var _tool_js__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(40313);

const MAX_DEPTH = 32;
const MAX_TEXT_LENGTH = 2000;
const PAGE_PARAMETER = { type: 'integer', description: 'Page of a long result, from 1' };
function isTooDeep(value, depth = 0) {
    if (value === null || typeof value !== 'object')
        return false;
    return depth >= MAX_DEPTH || Object.values(value).some((field) => isTooDeep(field, depth + 1));
}
function readArguments(value) {
    if (value === undefined)
        return {};
    if (value === null || typeof value !== 'object' || Array.isArray(value)) {
        throw (0,_tool_js__WEBPACK_IMPORTED_MODULE_0__/* .refusal */ .x5)('the arguments must be a JSON object.');
    }
    if (isTooDeep(value))
        throw (0,_tool_js__WEBPACK_IMPORTED_MODULE_0__/* .refusal */ .x5)(`the arguments are nested more than ${MAX_DEPTH} deep.`);
    return value;
}
function isAbsent(value) {
    return value === undefined || value === null || (typeof value === 'string' && value.trim() === '');
}
function requiredText(args, name, description) {
    const value = args[name];
    if (isAbsent(value) || (typeof value !== 'string' && typeof value !== 'number')) {
        throw (0,_tool_js__WEBPACK_IMPORTED_MODULE_0__/* .refusal */ .x5)(`\`${name}\` is required, as a string: ${description}.`);
    }
    const text = String(value).trim();
    if (text.length > MAX_TEXT_LENGTH)
        throw (0,_tool_js__WEBPACK_IMPORTED_MODULE_0__/* .refusal */ .x5)(`\`${name}\` is over ${MAX_TEXT_LENGTH} characters. Shorten it.`);
    return text;
}
function optionalCount(args, name) {
    const value = args[name];
    if (isAbsent(value))
        return undefined;
    const amount = typeof value === 'string' || typeof value === 'number' ? Number(value) : NaN;
    if (Number.isSafeInteger(amount) && amount >= 1)
        return amount;
    throw (0,_tool_js__WEBPACK_IMPORTED_MODULE_0__/* .refusal */ .x5)(`\`${name}\` must be a whole number from 1. Leave it out for the default.`);
}
/** Some models fill an optional number with 0 on their first call. */
function readPage(args, name) {
    return args[name] === 0 || args[name] === '0' ? 1 : (optionalCount(args, name) ?? 1);
}


/***/ }),

/***/ 40313:
/***/ ((__unused_webpack_module, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   Ic: () => (/* binding */ describeFailure),
/* harmony export */   v4: () => (/* binding */ ToolError),
/* harmony export */   x5: () => (/* binding */ refusal)
/* harmony export */ });
/** A failure whose message is written for the agent. Any other exception shows only its type. */
class ToolError extends Error {
    /** Overrides what the log says of the call, as when the message quotes a server's text. */
    logged;
    constructor(message, logged = {}) {
        super(message);
        this.logged = logged;
    }
}
function refusal(message) {
    return new ToolError(message, { outcome: 'refused' });
}
/** An unexpected exception's message could quote a token or a service's text. */
function describeFailure(error) {
    if (error instanceof ToolError)
        return error.message;
    return `the proxy met an unexpected ${error instanceof Error ? error.constructor.name : typeof error}.`;
}


/***/ }),

/***/ 98488:
/***/ ((__unused_webpack_module, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   $Q: () => (/* binding */ clip),
/* harmony export */   TN: () => (/* binding */ oneLine),
/* harmony export */   U9: () => (/* binding */ count),
/* harmony export */   Uj: () => (/* binding */ fit),
/* harmony export */   XT: () => (/* binding */ listSome),
/* harmony export */   dp: () => (/* binding */ byteLength),
/* harmony export */   fj: () => (/* binding */ join),
/* harmony export */   pZ: () => (/* binding */ indent),
/* harmony export */   ry: () => (/* binding */ splitList),
/* harmony export */   vE: () => (/* binding */ timestamp)
/* harmony export */ });
const ELLIPSIS = '…';
function byteLength(text) {
    return Buffer.byteLength(text);
}
/** The longest start of `text` that fits in `maxBytes`, never ending inside a character. */
function fit(text, maxBytes) {
    return text.slice(0, new TextEncoder().encodeInto(text, new Uint8Array(Math.max(0, maxBytes))).read);
}
function clip(text, maxBytes) {
    return byteLength(text) <= maxBytes ? text : fit(text, maxBytes - byteLength(ELLIPSIS)) + ELLIPSIS;
}
/** For names and titles, whose line breaks could otherwise pass for lines of the result's own. */
function oneLine(text) {
    // A full-width space is part of how Japanese and Chinese text looks.
    return text.replace(/[\s\u0085]+/g, (spaces) => (spaces === '\u3000' ? spaces : ' ')).trim();
}
/** For a body under a heading line: once indented, none of its lines can pass for another heading. */
function indent(text, by = '  ') {
    return text.replace(/^(?=.)/gm, by);
}
function count(amount, noun) {
    return `${amount} ${noun}${amount === 1 ? '' : 's'}`;
}
/** The first few names, and how many more there are. */
function listSome(names, shown = 5) {
    return names.slice(0, shown).join(', ') + (names.length > shown ? ` and ${names.length - shown} more` : '');
}
/** Joins the parts that are there. */
function join(parts, separator) {
    return parts.filter(Boolean).join(separator);
}
/** UTC, to the minute. */
function timestamp(time) {
    return new Date(time).toISOString().slice(0, 16).replace('T', ' ');
}
/** Splits a list as people type it: commas or new lines, stray spaces, YAML dashes, brackets or quotes. */
function splitList(text) {
    const entries = text.split(/[,\r\n]/).map((entry) => entry
        .trim()
        .replace(/^(?:- +|\[ *)?["']?/, '')
        .replace(/["']? ?\]?$/, ''));
    return [...new Set(entries.filter(Boolean))];
}


/***/ }),

/***/ 21789:
/***/ ((__unused_webpack_module, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   q: () => (/* binding */ parseJson)
/* harmony export */ });
/** Undefined for text that is not JSON. */
function parseJson(text) {
    try {
        return JSON.parse(text);
    }
    catch {
        return undefined;
    }
}


/***/ })

};
