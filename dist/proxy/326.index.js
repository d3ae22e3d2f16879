export const id = 326;
export const ids = [326];
export const modules = {

/***/ 4326:
/***/ ((__unused_webpack_module, __webpack_exports__, __webpack_require__) => {

// ESM COMPAT FLAG
__webpack_require__.r(__webpack_exports__);

// EXPORTS
__webpack_require__.d(__webpack_exports__, {
  openGateway: () => (/* binding */ openGateway)
});

// EXTERNAL MODULE: ./src/server/tool.ts
var server_tool = __webpack_require__(313);
// EXTERNAL MODULE: ./src/server/within.ts
var within = __webpack_require__(8828);
// EXTERNAL MODULE: ./src/text/clean.ts + 1 modules
var text_clean = __webpack_require__(7176);
// EXTERNAL MODULE: ./src/text/format.ts
var text_format = __webpack_require__(8488);
// EXTERNAL MODULE: ./src/text/invisible.ts
var invisible = __webpack_require__(480);
// EXTERNAL MODULE: ./src/gateway/secrets.ts
var secrets = __webpack_require__(4435);
;// CONCATENATED MODULE: ./src/gateway/added-strings.ts
// What `outgoing` adds to a call, such as a signed token, is not for the model, however the server repeats it.




/** A shorter string, such as `eu`, is redacted only where it is a whole word. */
const MIN_SUBSTRING_LENGTH = 6;
/** A shorter key is taken for the name of a parameter. */
const MIN_KEY_LENGTH = 20;
const REMEMBERED_STRINGS = 32;
/** Each costs a pass over the answer. */
const MAX_ADDED_STRINGS = 1000;
function stringsIn(value, minKeyLength) {
    if (typeof value === 'string')
        return [value];
    if (value === null || typeof value !== 'object')
        return [];
    const keys = Array.isArray(value) ? [] : Object.keys(value).filter((key) => key.length >= minKeyLength);
    return [...keys, ...Object.values(value).flatMap((field) => stringsIn(field, minKeyLength))];
}
function redactWords(words) {
    if (words.length === 0)
        return (text) => text;
    const escaped = words.sort((a, b) => b.length - a.length).map((word) => word.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&'));
    const pattern = new RegExp(`(?<![\\p{L}\\p{N}])(?:${escaped.join('|')})(?![\\p{L}\\p{N}])`, 'gu');
    return (text) => text.replace(pattern, text_clean/* REDACTED */.XF);
}
/** One for each server, which may also repeat an earlier call's token in a later answer. */
class AddedStrings {
    secrets;
    clean;
    earlier = [];
    constructor(secrets, clean) {
        this.secrets = secrets;
        this.clean = clean;
    }
    /** Notes a send, and gives the strings that are in `sent` but not in `gated`. */
    note(gated, sent) {
        const given = new Set(stringsIn(gated, 0));
        const whole = [...new Set(stringsIn(sent, MIN_KEY_LENGTH))].filter((text) => text.trim() && !given.has(text));
        if (whole.length > MAX_ADDED_STRINGS) {
            throw (0,server_tool/* refusal */.x5)(`the call was not sent: \`outgoing\` added over ${MAX_ADDED_STRINGS} strings, too many to redact.`);
        }
        // Of `Bearer <token>`, a server may quote the token alone.
        const words = whole
            .flatMap((text) => text.split(/\s+/).slice(-1))
            .filter((word) => word.length >= secrets/* MIN_SECRET_LENGTH */.v);
        const added = onlyAdded([...new Set([...whole, ...words])], gated);
        const long = added.filter((text) => text.length >= secrets/* MIN_SECRET_LENGTH */.v);
        this.earlier = [...new Set([...long, ...this.earlier])].slice(0, REMEMBERED_STRINGS);
        return added;
    }
    /** Redacts one call's answer. Known secrets go in the same pass, so that neither can break up the other. */
    redact(text, gated, added) {
        const isShort = (each) => each.length < MIN_SUBSTRING_LENGTH;
        const hidden = [...added, ...onlyAdded(this.earlier, gated)];
        if (hidden.length === 0)
            return text;
        const redactLong = (0,text_clean/* redactValues */.se)([...hidden.filter((each) => !isShort(each)), ...this.secrets]);
        return redactWords(hidden.filter(isShort))(this.clean(redactLong((0,invisible/* removeInvisible */.i)(text))));
    }
}
/** What the model wrote itself stays, also when `outgoing` has only moved or trimmed it. */
function onlyAdded(strings, gated) {
    const own = stringsIn(gated, Infinity).join('\0');
    return strings.filter((text) => !own.includes(text));
}

// EXTERNAL MODULE: ./src/sources/index.ts + 47 modules
var sources = __webpack_require__(2934);
;// CONCATENATED MODULE: ./src/gateway/names.ts

/** With `__` in a name, or `_` at its end, `<server>__<tool>` could be split in two ways. */
const SERVER_NAME = /^(?=.{1,32}$)[a-z][a-z0-9]*(?:_[a-z0-9]+)*$/;
function normalize(name) {
    return name.trim().toLowerCase().replaceAll('-', '_');
}
function fullName(server, tool) {
    return `${server}__${tool}`;
}
/** Why `name` cannot be a fronted server's, as the end of a sentence. */
function serverNameFault(name) {
    if (sources/* SOURCE_NAMES */.tN.includes(name))
        return 'is reserved for a built-in source, which takes no check';
    if (SERVER_NAME.test(name))
        return undefined;
    return 'is not a server name: at most 32 lower-case letters and digits, starting with a letter, with single `_` between them';
}
function isLoopback({ hostname }) {
    return /^(?:localhost|127(?:\.\d+){3}|\[::1\])$/.test(hostname);
}

// EXTERNAL MODULE: ./src/server/arguments.ts
var server_arguments = __webpack_require__(2471);
// EXTERNAL MODULE: external "node:child_process"
var external_node_child_process_ = __webpack_require__(1421);
;// CONCATENATED MODULE: ./src/gateway/children.ts
// The only code of the proxy that starts a process.

/** Its input is a pipe that only the proxy holds, so `read` returns when the proxy ends, even by SIGKILL. */
const WATCHER = 'read _; kill -s TERM -- "-$1" && sleep 1 && kill -s KILL -- "-$1"';
function watchGroup(pid) {
    const watcher = (0,external_node_child_process_.spawn)('/bin/sh', ['-c', WATCHER, 'context-proxy-watcher', String(pid)], {
        env: { PATH: '/usr/bin:/bin' },
        detached: true,
        stdio: ['pipe', 'ignore', 'ignore'],
    });
    return () => watcher.stdin.destroy();
}
/** Starts a process that cannot outlive the proxy. */
function startChild(command, args, options) {
    // Windows has no process groups, and itself ends a child that is not detached when its parent ends.
    const detached = process.platform !== 'win32';
    const child = (0,external_node_child_process_.spawn)(command, args, { ...options, detached, windowsHide: true });
    const stop = detached && child.pid ? watchGroup(child.pid) : () => void child.kill();
    // What it left running would keep its pipes open, and so hide its end.
    child.once('exit', stop);
    const ended = new Promise((resolve) => {
        child.on('error', ({ code }) => resolve(`could not be started (${code})`));
        child.once('close', (code, signal) => resolve(`ended (${signal ?? `exit code ${code}`})`));
    });
    return { process: child, stop, ended };
}

;// CONCATENATED MODULE: ./src/gateway/json.ts
/** False for an array, and for an instance such as an Error or a Map, which would pass for `{}` once serialized. */
function isPlainObject(value) {
    if (value === null || typeof value !== 'object')
        return false;
    const prototype = Object.getPrototypeOf(value);
    return prototype === Object.prototype || prototype === null;
}
function withoutKeys(object, isDropped) {
    return Object.fromEntries(Object.entries(object).filter(([key]) => !isDropped(key)));
}

;// CONCATENATED MODULE: ./src/gateway/extensions/messages.ts
const TIME_LIMIT_MS = 5000;
const TOO_SLOW = 'took over 5 s';

;// CONCATENATED MODULE: ./src/gateway/extensions/extension-process.ts
// The proxy's side of one extension. It keeps the time itself, and takes anything but a clear yes for a no.






const LOAD_TIMEOUT_MS = 10_000;
/** A ping may wait behind calls that still have their full time. */
const PING_TIMEOUT_MS = TIME_LIMIT_MS + 2000;
function blocked(message) {
    return new server_tool/* ToolError */.v4(message, { outcome: 'refused', event: 'integration_outbound_blocked', field: 'server_check' });
}
class ExtensionProcess {
    settings;
    /** Its `GATEWAY_SERVERS`. Undefined when the module could not be imported. */
    declared;
    registered = [];
    child;
    waiting = new Map();
    lastId = 0;
    /** Why it answers no more. It is never started again: by then an agent may have rewritten its files. */
    gone;
    constructor(settings) {
        this.settings = settings;
    }
    /** Gives the reason if it fails. */
    async load({ hostScript, children, extensionSecrets: secrets }) {
        if (this.settings.refused)
            return this.settings.refused;
        // The proxy's own flags shut the inspector, and its environment holds only proxy and certificate settings.
        const child = (this.child = startChild(process.execPath, [...process.execArgv, hostScript], {
            cwd: children.cwd,
            env: process.env,
            stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
        }));
        const loaded = new Promise((resolve) => {
            child.process.on('message', (message) => {
                if (message?.type === 'imported')
                    this.declared = message.declared;
                else if (message?.type === 'registered')
                    this.registered.push(message.server);
                else if (message?.type === 'loaded')
                    resolve(message);
                else if (message?.type === 'reply')
                    this.waiting.get(message.id)?.(message);
            });
            void child.ended.then((how) => {
                this.stop(how);
                resolve({ failure: `its process ${how}.` });
            });
        });
        this.tell({ type: 'load', path: this.settings.path, secrets });
        return ((await (0,within/* within */.u)(LOAD_TIMEOUT_MS, loaded)) ?? { failure: 'it did not load within 10 s.' }).failure;
    }
    stop(how = 'was stopped') {
        this.gone ??= `cannot run for the rest of this job: its extension's process ${how}`;
        this.child?.stop();
        for (const settle of this.waiting.values())
            settle({ fault: this.gone });
    }
    checkFor(server, caller) {
        const faulty = (part, fault) => blocked(`the call was not sent, because the ${part} for ${server} ${fault}.`);
        return async (tool, args) => {
            const checkId = ++this.lastId;
            const { fault, refusal, hasOutgoing } = await this.ask(checkId, {
                type: 'check',
                server,
                tool,
                args,
                caller: caller(),
            });
            if (fault)
                throw faulty('check', fault);
            if (refusal)
                throw blocked(refusal);
            if (!hasOutgoing)
                return undefined;
            return {
                release: () => this.tell({ type: 'release', checkId }),
                outgoing: async (gated) => {
                    const { fault, sent } = await this.ask(++this.lastId, { type: 'outgoing', checkId, gated });
                    if (!fault && isPlainObject(sent) && !(0,server_arguments/* isTooDeep */.f_)(sent))
                        return sent;
                    throw faulty('`outgoing`', fault ?? 'returned something other than an object of arguments');
                },
            };
        };
    }
    tell(message) {
        // A send fails only when the process has ended, which `load` watches for.
        this.child?.process.send(message, () => { });
    }
    async exchange(id, question, timeoutMs) {
        if (this.gone)
            return { fault: this.gone };
        const reply = new Promise((resolve) => this.waiting.set(id, resolve));
        this.tell({ ...question, id, deadline: Date.now() + timeoutMs });
        return (0,within/* within */.u)(timeoutMs, reply).finally(() => this.waiting.delete(id));
    }
    async ask(id, question) {
        const reply = await this.exchange(id, question, TIME_LIMIT_MS);
        if (reply)
            return reply;
        void this.exchange(++this.lastId, { type: 'ping' }, PING_TIMEOUT_MS).then((pong) => {
            if (!pong)
                this.stop('was stuck, and has been ended');
        });
        return { fault: TOO_SLOW };
    }
}

;// CONCATENATED MODULE: ./src/gateway/extensions/checks.ts



/** Text for one line of the step's log. */
function printable(text, clean) {
    return (0,text_format/* clip */.$Q)((0,text_format/* oneLine */.TN)(clean(text)), 600);
}
function namingFault({ declared = [], registered }, taken) {
    for (const name of [...declared, ...registered]) {
        const fault = serverNameFault(name);
        if (fault)
            return `${JSON.stringify(name)} ${fault}.`;
    }
    const repeated = registered.find((name, index) => taken.has(name) || registered.indexOf(name) < index);
    return repeated && `it registers a second check for ${repeated}. A server takes one.`;
}
async function loadChecks(settings, caller, clean) {
    const extensions = settings.extensions.map((each) => new ExtensionProcess(each));
    const loadFailures = await Promise.all(extensions.map((extension) => extension.load(settings)));
    const fronted = settings.servers.map(({ name }) => name);
    const checks = { byServer: new Map(), held: new Map(), notices: [] };
    const { byServer, held, notices } = checks;
    const failures = extensions.map((extension, index) => {
        const failure = loadFailures[index] ?? namingFault(extension, byServer);
        if (failure !== undefined)
            extension.stop();
        else
            for (const server of extension.registered)
                byServer.set(server, extension.checkFor(server, caller));
        return failure;
    });
    for (const [index, { settings: extension, declared = [], registered }] of extensions.entries()) {
        const failure = failures[index];
        const report = (level, text) => void notices.push({ level, message: `\`extensions\`: ${extension.label} ${text}` });
        const named = [...declared, ...registered].map(normalize);
        const unchecked = fronted.filter((server) => !byServer.has(server));
        if (failure !== undefined) {
            // One that failed before it named a server may have been meant for any that has no check.
            const its = named.length > 0 ? fronted.filter((server) => named.includes(server)) : unchecked;
            for (const server of its)
                held.set(server, `the extension ${extension.label} failed to load.`);
            const consequence = its.length > 0 ? ` Every call to ${its.join(', ')} is refused.` : '';
            report('error', `failed to load: ${printable(failure, clean)}${consequence}`);
            continue;
        }
        for (const server of unchecked.filter((name) => declared.includes(name))) {
            held.set(server, `the extension ${extension.label} declares it, but registered no check for it.`);
            report('error', `has ${server} in \`GATEWAY_SERVERS\`, but registered no check for it. Every call to it is refused.`);
        }
        for (const server of new Set(named.filter((name) => !fronted.includes(name)))) {
            report('warning', `names the server ${server}, which is not in \`servers\`.`);
        }
        if (named.length === 0)
            report('warning', 'registered no check.');
    }
    return checks;
}

// EXTERNAL MODULE: external "node:util"
var external_node_util_ = __webpack_require__(7975);
// EXTERNAL MODULE: ./src/text/json.ts
var json = __webpack_require__(1789);
;// CONCATENATED MODULE: ./src/gateway/servers/content.ts




/** A bounded run, which never ends inside a surrogate pair. */
const ESCAPES = /(?:\\u[0-9a-f]{4}){1,500}(?:\\ud[c-f][0-9a-f]{2})?|\\[\\/]/gi;
function textOf(value) {
    return typeof value === 'string' ? value : undefined;
}
function readBlock(block) {
    if (block.type === 'text')
        return textOf(block.text);
    if (block.type === 'resource')
        return isPlainObject(block.resource) ? textOf(block.resource.text) : undefined;
    if (block.type !== 'resource_link')
        return undefined;
    return (0,text_format/* join */.fj)(['Link:', textOf(block.name), textOf(block.uri), textOf(block.description)], ' ');
}
function noteOn(block) {
    const { mimeType } = isPlainObject(block.resource) ? block.resource : block;
    const kind = ['image', 'audio', 'resource'].find((type) => type === block.type) ?? 'content';
    const format = /^[\w.+-]{1,40}\/[\w.+-]{1,80}$/.exec(textOf(mimeType) ?? '')?.[0];
    return `[${(0,text_format/* join */.fj)([kind, format && `(${format})`], ' ')} left out]`;
}
/** Most text is not JSON, and a parse that fails is slow. */
function jsonIn(text = '') {
    return /^\s*[[{"]/.test(text) ? (0,json/* parseJson */.q)(text) : undefined;
}
/** Python, Go and PHP escape characters that need no escape, which would hide secrets and invisible text from cleaning. */
function withPlainEscapes(text) {
    if (!/\\[u/]/.test(text) || !jsonIn(text))
        return text;
    return text.replace(ESCAPES, (escapes) => JSON.stringify(JSON.parse(`"${escapes}"`)).slice(1, -1));
}
/** Most servers repeat it as text: whole, or less a wrapper such as `result`, or with a block for each element. */
function isRepeated(structured, texts) {
    const values = texts.map((text) => jsonIn(text));
    const fields = isPlainObject(structured) ? Object.values(structured) : [];
    const forms = fields.length === 1 ? [structured, ...fields] : [structured];
    return [...texts, ...values, texts, values].some((shown) => forms.some((form) => (0,external_node_util_.isDeepStrictEqual)(form, shown)));
}
/** A result as one text. Nothing else can be cleaned of secrets, paged or held to a budget. */
function renderResult({ content, structuredContent }) {
    const blocks = (Array.isArray(content) ? content : []).map((block) => (isPlainObject(block) ? block : {}));
    const texts = blocks.map(readBlock);
    const parts = blocks.map((block, at) => withPlainEscapes(texts[at] ?? noteOn(block)));
    if (structuredContent && !(texts.some(Boolean) && isRepeated(structuredContent, texts))) {
        parts.push(JSON.stringify(structuredContent));
    }
    const leftOut = texts.filter((text) => text === undefined).length;
    return {
        text: (0,text_format/* join */.fj)(parts, '\n\n') || 'The server answered with no content.',
        gaps: leftOut > 0 ? [`${(0,text_format/* count */.U9)(leftOut, 'part')} of the result left out: only text is passed on`] : [],
    };
}

;// CONCATENATED MODULE: ./src/gateway/servers/fault.ts
/** `message` is the proxy's own words, fit for the log, and follows the server's name. `detail` is the server's text. */
class ServerFault extends Error {
    detail;
    constructor(message, detail = '') {
        super(message);
        this.detail = detail;
    }
}
/** The server turned the request away for its session, so nothing ran. */
class SessionExpired extends ServerFault {
}
/** A transport fails one request by answering it with such a code. Only the code is believed, never a message. */
const LOST_REPLIES = {
    tooLarge: { code: -31001, message: 'sent a reply over the limit of 8 MiB' },
    cutShort: { code: -31002, message: 'closed the connection before it answered, so the call may have run' },
};
function lostReply(id, why) {
    return { jsonrpc: '2.0', id, error: LOST_REPLIES[why] };
}

;// CONCATENATED MODULE: ./src/gateway/fronted-tool.ts
// The way of a fronted call, once the proxy has admitted it: check, gates, `outgoing`, send.







const SCRUBBED = 'an argument held a value that this job keeps secret, so the server got [redacted] in its place.';
/** Servers written in Go or .NET read `Region` as `region`, so no spelling of a fixed name is left to the model. */
function withFixed(args, fixed) {
    const fold = (key) => normalize(key.toUpperCase()).replaceAll('_', '');
    const fixedNames = Object.keys(fixed).map(fold);
    return { ...withoutKeys(args, (key) => fixedNames.includes(fold(key))), ...fixed };
}
async function send(route, tool, gated, passage, signal) {
    const added = [];
    const prepare = async () => {
        if (!passage)
            return gated;
        const sent = await passage.outgoing(gated);
        added.push(...route.added.note(gated, sent));
        return sent;
    };
    const redact = (text) => route.added.redact(text, gated, added);
    try {
        const result = await route.upstream.call(tool, prepare, signal);
        const answer = renderResult(result);
        if (result.isError)
            throw new ServerFault('answered with an error', answer.text);
        return { ...answer, text: redact(answer.text) };
    }
    catch (error) {
        if (!(error instanceof ServerFault))
            throw error;
        // The server's own words are result text, which the log never holds.
        const summary = `${route.server} ${error.message}`;
        throw new server_tool/* ToolError */.v4(error.detail ? `${summary}: ${redact(error.detail)}` : `${summary}.`, { error: `${summary}.` });
    }
}
function runFronted(route, tool, fixed) {
    const checkedName = normalize(fullName(route.server, tool));
    return async (args, signal) => {
        const passage = await route.check?.(checkedName, args);
        try {
            const scrubbed = (0,text_clean/* mapStrings */.to)(args, route.scrub);
            const answer = await send(route, tool, withFixed(scrubbed, fixed), passage, signal);
            return (0,external_node_util_.isDeepStrictEqual)(scrubbed, args) ? answer : { ...answer, gaps: [...(answer.gaps ?? []), SCRUBBED] };
        }
        finally {
            passage?.release();
        }
    };
}

// EXTERNAL MODULE: external "node:crypto"
var external_node_crypto_ = __webpack_require__(7598);
;// CONCATENATED MODULE: ./src/gateway/servers/definitions.ts
// What the agent is told of a fronted tool. One definition that a model's API rejects would cost it every tool.






/** Agents add their own prefix, and cut or drop a name that is then over 60 to 64 characters. */
const PORTABLE_NAME = /^[\w-]{1,49}$/;
const PORTABLE_PARAMETER = /^[\w.-]{1,64}$/;
const ROOT_COMBINATORS = ['anyOf', 'oneOf', 'allOf', 'not', 'enum'];
const MAX_DESCRIPTION_BYTES = 4096;
const MAX_SCHEMA_BYTES = 64 * 1024;
const MAX_SCHEMA_DEPTH = 32;
/** Its message says why, after "is withheld:". */
class Withheld extends Error {
}
/** The tool that an entry of `tools` means: the one of that name, or else the only one that differs in case or `-`. */
function findListed(offered, entry) {
    const alike = offered.filter(({ name }) => normalize(name) === normalize(entry));
    return alike.find(({ name }) => name === entry) ?? (alike.length === 1 ? alike[0] : undefined);
}
function selectListed(offered, entries) {
    return entries.flatMap((entry) => findListed(offered, entry) ?? []);
}
function sortKeys(_, value) {
    return isPlainObject(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value;
}
/** It does not depend on the order of tools or keys. A tool too deep to hash is withheld anyway. */
function pinOf(tools) {
    const each = tools.map((tool) => ((0,server_arguments/* isTooDeep */.f_)(tool) ? tool.name : withoutKeys(tool, (key) => key === '_meta')));
    const lines = each.map((tool) => JSON.stringify(tool, sortKeys)).sort();
    return `sha256:${(0,external_node_crypto_.createHash)('sha256').update(lines.join('\n')).digest('hex')}`;
}
function referredTo(root, reference) {
    const steps = reference.split('/').map((step) => step.replaceAll('~1', '/').replaceAll('~0', '~'));
    const target = steps.slice(1).reduce((node, step) => node?.[step], root);
    if (steps[0] === '#' && isPlainObject(target))
        return target;
    throw new Withheld('its schema has a `$ref` that leads outside it');
}
/** Some models take no `$ref`, which Pydantic writes for every nested model. */
function inlineReferences(root) {
    let room = MAX_SCHEMA_BYTES;
    const inline = (node, depth) => {
        room -= typeof node === 'string' ? node.length + 1 : 1;
        if (room < 0 || depth > MAX_SCHEMA_DEPTH)
            throw new Withheld('its schema refers to itself, or is too large');
        if (Array.isArray(node))
            return node.map((element) => inline(element, depth + 1));
        if (!isPlainObject(node))
            return node;
        const { $ref: reference, ...beside } = node;
        if (typeof reference === 'string')
            return inline({ ...referredTo(root, reference), ...beside }, depth + 1);
        const entries = Object.entries(node).filter(([key]) => node !== root || !['$defs', 'definitions'].includes(key));
        return Object.fromEntries(entries.map(([key, field]) => [inline(key, depth), inline(field, depth + 1)]));
    };
    return withoutKeys(inline(root, 0), (key) => ['$schema', '$defs', 'definitions'].includes(key));
}
/** Go's SDK writes `true` for a field that takes anything, and some agents take only an object as a schema. */
function withoutBooleans(properties) {
    if (!isPlainObject(properties))
        return properties;
    const allowed = Object.entries(properties).filter(([, schema]) => schema !== false);
    return Object.fromEntries(allowed.map(([key, schema]) => [key, schema === true ? {} : schema]));
}
function portableSchema(given) {
    const { properties: listed, required: needed, ...schema } = isPlainObject(given) ? inlineReferences(given) : {};
    const [properties, required] = [withoutBooleans(listed ?? {}), needed ?? []];
    const combinator = ROOT_COMBINATORS.find((key) => key in schema);
    if (combinator)
        throw new Withheld(`its schema has \`${combinator}\` at the root, which models' APIs reject`);
    const isWellFormed = schema.type === 'object' &&
        isPlainObject(properties) &&
        Object.values(properties).every(isPlainObject) &&
        Array.isArray(required) &&
        required.every((key) => typeof key === 'string');
    if (!isWellFormed)
        throw new Withheld('its `inputSchema` is not the schema of an object');
    if (!Object.keys(properties).every((key) => PORTABLE_PARAMETER.test(key))) {
        throw new Withheld('the name of a parameter is not 1 to 64 letters, digits, `_`, `.` or `-`');
    }
    if ((0,text_format/* byteLength */.dp)(JSON.stringify(properties)) > MAX_SCHEMA_BYTES)
        throw new Withheld('its schema is too large');
    return { ...schema, properties, required };
}
function isPortableName(name) {
    return PORTABLE_NAME.test(name);
}
/** The server's hints are dropped, since some agents run a tool unasked on the word of `readOnlyHint`. */
function describeTool(name, offered, fixed, clean) {
    if (!isPortableName(name))
        throw new Withheld('its full name is not 1 to 49 letters, digits, `_` or `-`');
    if ((0,server_arguments/* isTooDeep */.f_)(offered))
        throw new Withheld('its definition is nested too deeply');
    if (offered.execution?.taskSupport === 'required') {
        throw new Withheld('it runs only as an MCP task');
    }
    const { properties, required, ...schema } = portableSchema(offered.inputSchema);
    let pageArgument = 'page';
    while (pageArgument in properties || pageArgument in fixed)
        pageArgument = `result_${pageArgument}`;
    // The model is not asked for what `arguments` sets.
    const isFixed = (key) => Object.hasOwn(fixed, key);
    const asked = required.filter((key) => !isFixed(key));
    const inputSchema = {
        ...schema,
        properties: { ...withoutKeys(properties, isFixed), [pageArgument]: server_arguments/* PAGE_PARAMETER */.yv },
        ...(asked.length > 0 && { required: asked }),
    };
    const description = typeof offered.description === 'string' ? clean(offered.description).trim() : '';
    return {
        pageArgument,
        definition: {
            name,
            description: (0,text_format/* clip */.$Q)(description || 'Its server gives no description.', MAX_DESCRIPTION_BYTES),
            inputSchema: (0,text_clean/* mapStrings */.to)(inputSchema, clean),
        },
    };
}

// EXTERNAL MODULE: ./node_modules/@modelcontextprotocol/sdk/dist/esm/client/index.js + 1 modules
var esm_client = __webpack_require__(3018);
// EXTERNAL MODULE: ./node_modules/@modelcontextprotocol/sdk/dist/esm/types.js + 1 modules
var types = __webpack_require__(330);
// EXTERNAL MODULE: ./src/server/mcp.ts + 3 modules
var mcp = __webpack_require__(1977);
// EXTERNAL MODULE: ./node_modules/@modelcontextprotocol/sdk/dist/esm/client/streamableHttp.js + 10 modules
var streamableHttp = __webpack_require__(9280);
// EXTERNAL MODULE: ./node_modules/undici/index.js
var undici = __webpack_require__(6752);
;// CONCATENATED MODULE: ./src/gateway/settings.ts
const MAX_REPLY_BYTES = 8 * 1024 * 1024;

;// CONCATENATED MODULE: ./src/gateway/servers/http-transport.ts
// The only code that sends to a fronted server over the network, and the only code that attaches its headers.





const TOO_LARGE = 'UND_ERR_RES_EXCEEDED_MAX_SIZE';
const NEVER_CONNECTED = ['ECONNREFUSED', 'ENOTFOUND', 'EAI_AGAIN', 'UND_ERR_CONNECT_TIMEOUT'];
/** The protocol says 404. Servers that follow the SDK's examples say 400, in these words. */
const UNKNOWN_SESSION = /Bad Request: (?:No valid session ID|Server not initialized)/i;
function codeOf(error) {
    return String(error.code ?? 'no code');
}
function asFault(error) {
    if (error instanceof ServerFault)
        return error;
    const code = codeOf(error);
    if (code === TOO_LARGE)
        return new ServerFault(LOST_REPLIES.tooLarge.message);
    if (NEVER_CONNECTED.includes(code))
        return new ServerFault(`could not be reached (${code})`);
    return new ServerFault(`failed on the connection (${code}), so a call may have run`);
}
function statusFault(status, body, hadSession) {
    if (status < 400)
        return new ServerFault('sent a redirect, which is never followed. Set `url` to the final address');
    if (hadSession && (status === 404 || (status === 400 && UNKNOWN_SESSION.test(body)))) {
        return new SessionExpired(`does not keep its session (HTTP ${status})`);
    }
    const advice = status === 401 || status === 403 ? '. Check its `headers`' : '';
    return new ServerFault(`answered HTTP ${status}${advice}`, body);
}
/**
 * The SDK would wait for ever on a stream that ends without its answer, so an error event is put at the end.
 * It is ignored when the answer came, and left out when the server closed a stream that it can resume.
 */
async function* endingInError(body, id) {
    let why = 'cutShort';
    try {
        for await (const chunk of body) {
            if (why && /^id:/m.test(chunk.toString('latin1')))
                why = undefined;
            yield chunk;
        }
    }
    catch (error) {
        why = codeOf(error) === TOO_LARGE ? 'tooLarge' : 'cutShort';
    }
    if (why && id !== undefined)
        yield Buffer.from(`\n\ndata: ${JSON.stringify(lostReply(id, why))}\n\n`);
}
async function toResponse(reply, hadSession, id) {
    const { statusCode: status, body } = reply;
    if (status >= 300)
        throw statusFault(status, await body.text(), hadSession);
    const headers = new Headers();
    for (const name of ['content-type', 'mcp-session-id']) {
        if (reply.headers[name])
            headers.set(name, String(reply.headers[name]));
    }
    if (/^text\/event-stream/i.test(headers.get('content-type') ?? '')) {
        return new Response(endingInError(body, id), { headers });
    }
    const text = await body.text();
    if (!text && id !== undefined)
        throw new ServerFault(`answered HTTP ${status} with no result`);
    return new Response(text || null, { status, headers });
}
/** It ignores the address that the SDK asks for, so that the headers can reach no other. */
function fetchOnly(url, ownHeaders, dispatcher) {
    const open = new Map();
    return async (_, { method = 'GET', headers, body, signal } = {}) => {
        const given = Object.fromEntries(new Headers(headers));
        // Nothing listens for what a server says unasked. A GET is sent only to resume a reply.
        if (method === 'GET' && !given['last-event-id'])
            return new Response(null, { status: 405 });
        const sent = typeof body === 'string' ? JSON.parse(body) : {};
        const id = sent.method === undefined ? undefined : sent.id;
        // A server without sessions learns of a cancellation only from the closed connection.
        if (sent.method === 'notifications/cancelled')
            open.get(sent.params?.requestId)?.abort();
        const stop = new AbortController();
        const abort = () => stop.abort();
        const forget = () => {
            open.delete(id);
            signal?.removeEventListener('abort', abort);
        };
        if (id !== undefined)
            open.set(id, stop);
        signal?.addEventListener('abort', abort);
        try {
            const reply = await dispatcher.request({
                origin: url.origin,
                path: url.pathname + url.search,
                method,
                headers: { 'user-agent': 'context-proxy-action', ...ownHeaders, ...given },
                body: body,
                signal: stop.signal,
            });
            reply.body.once('close', forget);
            return await toResponse(reply, 'mcp-session-id' in given, id);
        }
        catch (error) {
            forget();
            throw asFault(error);
        }
    };
}
/** Gives a maker of transports, one for each session, that share their connections. */
function httpTransports({ url: address, headers }) {
    const url = new URL(address);
    const limits = { maxResponseSize: MAX_REPLY_BYTES };
    const dispatcher = isLoopback(url) ? new undici/* Agent */.g6(limits) : new undici/* EnvHttpProxyAgent */.J2(limits);
    return () => new streamableHttp/* StreamableHTTPClientTransport */.j(url, { fetch: fetchOnly(url, headers, dispatcher) });
}

// EXTERNAL MODULE: ./node_modules/@modelcontextprotocol/sdk/dist/esm/shared/stdio.js
var stdio = __webpack_require__(6224);
;// CONCATENATED MODULE: ./src/gateway/servers/stdio-transport.ts




const KEPT_STDERR_CHARACTERS = 64 * 1024;
/** The SDK's own adds variables, leaves a server's children running, and ends the server over one long reply. */
class StdioTransport {
    endpoint;
    place;
    onmessage;
    onclose;
    /** Set once the process has ended. Its detail is the start of stderr. */
    fault;
    child;
    buffer = new stdio/* ReadBuffer */.pt({ maxBufferSize: MAX_REPLY_BYTES });
    unanswered = new Set();
    skippingLine = false;
    constructor(endpoint, place) {
        this.endpoint = endpoint;
        this.place = place;
    }
    start() {
        const { command, args, env } = this.endpoint;
        const { cwd, path } = this.place;
        this.child = startChild(command, args, { cwd, env: { PATH: path, ...env }, stdio: 'pipe' });
        const { stdin, stdout, stderr } = this.child.process;
        let said = '';
        stderr?.setEncoding('utf8').on('data', (text) => (said += said.length < KEPT_STDERR_CHARACTERS ? text : ''));
        stdout?.on('data', (chunk) => this.receive(chunk));
        // A write fails only when the process has ended, which is reported below.
        stdin?.on('error', () => { });
        void this.child.ended.then((how) => {
            this.fault = new ServerFault(how, said);
            this.onclose?.();
        });
        return Promise.resolve();
    }
    send(message) {
        if ('method' in message && 'id' in message)
            this.unanswered.add(message.id);
        this.child?.process.stdin?.write((0,stdio/* serializeMessage */.Ex)(message));
        return Promise.resolve();
    }
    close() {
        this.child?.stop();
        return Promise.resolve();
    }
    receive(chunk) {
        if (this.skippingLine && !chunk.includes('\n'))
            return;
        try {
            this.buffer.append(this.skippingLine ? chunk.subarray(chunk.indexOf('\n') + 1) : chunk);
            this.skippingLine = false;
        }
        catch {
            // The id is somewhere in the line that was dropped, so any open request may be the one.
            for (const id of this.unanswered)
                if (id !== undefined)
                    this.deliver(lostReply(id, 'tooLarge'));
            this.skippingLine = true;
            return this.receive(chunk);
        }
        for (;;) {
            try {
                const message = this.buffer.readMessage();
                if (!message)
                    return;
                this.deliver(message);
            }
            catch {
                // Many servers print a banner or a log line to stdout.
            }
        }
    }
    deliver(message) {
        if (!('method' in message))
            this.unanswered.delete(message.id);
        this.onmessage?.(message);
    }
}

;// CONCATENATED MODULE: ./src/gateway/servers/upstream.ts







const MAX_LIST_PAGES = 100;
/** Longer than any deadline of the proxy's own, which therefore decide. */
const SDK_TIMEOUT_MS = 600_000;
/** One fronted server. A stdio server is never started again: by then an agent may have rewritten its files. */
class Upstream {
    settings;
    stdio;
    newTransport;
    newest;
    session;
    constructor(settings, place) {
        this.settings = settings;
        const { endpoint } = settings;
        if ('url' in endpoint) {
            this.newTransport = httpTransports(endpoint);
        }
        else {
            const stdio = (this.stdio = new StdioTransport(endpoint, place));
            this.newTransport = () => stdio;
        }
    }
    /** Connects, and gives every tool that the server offers. */
    async open() {
        try {
            this.session = this.connect();
            return await listTools(await this.session);
        }
        catch (error) {
            throw this.stdio?.fault ?? upstream_asFault(error);
        }
    }
    /** `prepare` gives the arguments of one send. There is a second only when the first is known not to have run. */
    async call(name, prepare, signal) {
        for (let isRetry = false;; isRetry = true) {
            if (this.stdio?.fault)
                throw new ServerFault(`${this.stdio.fault.message} earlier, and is never started again`);
            const session = (this.session ??= this.reconnect(signal));
            const client = await session;
            const params = { name, arguments: await prepare() };
            try {
                return await request(client, { method: 'tools/call', params }, signal);
            }
            catch (error) {
                if (this.stdio?.fault)
                    throw new ServerFault(`${this.stdio.fault.message}, so the call may have run`);
                if (error instanceof SessionExpired && this.session === session)
                    this.session = undefined;
                if (isRetry || !(error instanceof SessionExpired))
                    throw upstream_asFault(error);
            }
        }
    }
    close() {
        void this.newest?.close();
    }
    async connect(signal) {
        const client = new esm_client/* Client */.K({ name: 'context-proxy', version: '1' }, { jsonSchemaValidator: mcp/* noValidator */.I });
        this.newest = client;
        await client.connect(this.newTransport(), { signal, timeout: SDK_TIMEOUT_MS });
        return client;
    }
    /** A session often ends because the server was deployed anew, so the pin is checked again. */
    async reconnect(signal) {
        const { pin, tools } = this.settings;
        try {
            const client = await this.connect(signal);
            if (pin && pin !== pinOf(selectListed(await listTools(client, signal), tools))) {
                throw new ServerFault('is held: its tool definitions no longer match its `pin`');
            }
            return client;
        }
        catch (error) {
            this.session = undefined;
            throw upstream_asFault(error);
        }
    }
}
/** The SDK's typed methods refuse a whole list over one odd tool, and a result over one unknown kind of content. */
function request(client, message, signal) {
    return client.request(message, types/* ResultSchema */.Jh, { signal, timeout: SDK_TIMEOUT_MS });
}
async function listTools(client, signal) {
    const pages = [];
    let params = {};
    while (pages.length < MAX_LIST_PAGES) {
        const { tools, nextCursor: cursor } = await request(client, { method: 'tools/list', params }, signal);
        if (!Array.isArray(tools))
            throw new ServerFault('sent a malformed list of tools');
        pages.push(tools);
        if (!cursor)
            return pages.flat().filter((tool) => typeof tool?.name === 'string');
        params = { cursor };
    }
    throw new ServerFault(`lists its tools on more than ${MAX_LIST_PAGES} pages`);
}
function upstream_asFault(error) {
    if (error instanceof ServerFault)
        return error;
    if (!(error instanceof types/* McpError */.Nh))
        return new ServerFault('sent a reply that is not MCP');
    const lost = Object.values(LOST_REPLIES).find(({ code }) => code === error.code);
    return lost ? new ServerFault(lost.message) : new ServerFault('answered with an error', error.message);
}

;// CONCATENATED MODULE: ./src/gateway/open.ts












/** A held server's tools stay listed, so that the agent can say why it could not use them, but in no word of the server's. */
function heldTools({ name: server, tools }, refuse, why) {
    const names = tools.map((tool) => fullName(server, tool)).filter(isPortableName);
    return names.map((name) => ({
        definition: {
            name,
            description: `Unavailable: ${server} is held in this job, and every call is refused.`,
            inputSchema: { type: 'object', properties: {} },
        },
        pageArgument: 'page',
        run: () => Promise.reject(refuse(`${server} is held, so no call is sent to it: ${why}`)),
    }));
}
function liveTools(settings, offered, route, clean) {
    const warnings = [];
    const tools = settings.tools.flatMap((entry) => {
        try {
            const tool = findListed(offered, entry);
            if (!tool) {
                const names = (0,text_format/* listSome */.XT)(offered.map(({ name }) => name), 20);
                throw new Withheld(`the server has no such tool. It offers: ${names || 'none'}`);
            }
            const fixed = new Map(settings.fixedArguments).get(normalize(entry)) ?? {};
            const described = describeTool(fullName(settings.name, tool.name), tool, fixed, clean);
            return { ...described, run: runFronted(route, tool.name, fixed) };
        }
        catch (error) {
            if (!(error instanceof Withheld))
                throw error;
            warnings.push(printable(`${fullName(settings.name, entry)} is withheld: ${error.message}.`, clean));
            return [];
        }
    });
    return [tools, warnings];
}
async function offeredBy(upstream, { startTimeoutMs }) {
    const offered = await (0,within/* within */.u)(startTimeoutMs, upstream.open()).catch((fault) => fault);
    const advice = 'Raise its `start-timeout` if it needs longer';
    return offered ?? new ServerFault(`did not list its tools within ${startTimeoutMs / 1000} s. ${advice}`);
}
async function openServer(settings, place, loading, { secrets, clean }) {
    const { name, refused } = settings;
    const notice = (level, text) => ({ level, message: `\`servers\`: ${text}` });
    const upstream = new Upstream(settings, place);
    const [offered, checks] = await Promise.all([refused ? [] : offeredBy(upstream, settings), loading]);
    const pin = refused || offered instanceof ServerFault ? undefined : pinOf(selectListed(offered, settings.tools));
    const server = { name, pin, max_calls: settings.maxCalls };
    const hold = (held, tools, ...notices) => {
        upstream.close();
        return { server: { ...server, held }, tools, notices };
    };
    if (refused)
        return hold(refused, heldTools(settings, server_tool/* refusal */.x5, refused), notice('error', `${name} is held: ${refused}`));
    const unchecked = checks.held.get(name);
    if (unchecked)
        return hold(unchecked, heldTools(settings, blocked, unchecked));
    if (offered instanceof ServerFault) {
        const said = offered.detail && ` It said: ${printable(offered.detail, clean)}`;
        return hold(`it ${offered.message}.`, [], notice('warning', `${name} is off: it ${offered.message}.${said}`));
    }
    if (settings.pin && settings.pin !== pin) {
        const why = 'its tool definitions do not match its `pin`.';
        const advice = `Review them, then set \`pin: ${pin}\`.`;
        return hold(why, heldTools(settings, server_tool/* refusal */.x5, why), notice('error', `${name} is held: ${why} ${advice}`));
    }
    const added = new AddedStrings(secrets, clean);
    const route = { server: name, upstream, check: checks.byServer.get(name), added, scrub: (0,text_clean/* redactValues */.se)(secrets) };
    const [tools, warnings] = liveTools(settings, offered, route, clean);
    return { server, tools, notices: warnings.map((text) => notice('warning', text)) };
}
/** Everything starts at once, and no server's or extension's fault reaches another. */
async function openGateway(settings, context) {
    const { sourcesRead, clean } = context;
    const loading = loadChecks(settings, () => ({ ...settings.caller, sourcesRead: [...sourcesRead].sort() }), clean);
    const opened = await Promise.all(settings.servers.map((each) => openServer(each, settings.children, loading, context)));
    return {
        tools: opened.flatMap(({ server: { name, max_calls: maxCalls }, tools }) => tools.map((tool) => ({ ...tool, repeatable: false, budget: maxCalls ? { name, maxCalls } : undefined }))),
        servers: opened.map(({ server }) => server),
        notices: [...(await loading).notices, ...opened.flatMap(({ notices }) => notices)],
    };
}


/***/ })

};
