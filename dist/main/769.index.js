export const id = 769;
export const ids = [769];
export const modules = {

/***/ 4769:
/***/ ((__unused_webpack_module, __webpack_exports__, __webpack_require__) => {

// ESM COMPAT FLAG
__webpack_require__.r(__webpack_exports__);

// EXPORTS
__webpack_require__.d(__webpack_exports__, {
  readServers: () => (/* binding */ readServers)
});

// EXTERNAL MODULE: ./node_modules/yaml/dist/index.js
var dist = __webpack_require__(8815);
// EXTERNAL MODULE: ./src/text/format.ts
var format = __webpack_require__(8488);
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

// EXTERNAL MODULE: ./src/sources/index.ts + 81 modules
var sources = __webpack_require__(9160);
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

;// CONCATENATED MODULE: ./src/gateway/config/read-servers.ts
// Reads the `servers` input. It holds secrets, so an error says where the fault is and never quotes a value.




const MAX_SERVERS = 32;
const DEFAULT_START_SECONDS = 5;
const SHARED_KEYS = ['tools', 'arguments', 'max-calls', 'pin', 'start-timeout'];
const HEADER_NAME = /^[\w!#$%&'*+.^`|~-]+$/;
/** A slip of the syntax can turn a value into a key, so only what looks like a name is shown. */
function shown(name) {
    return /^[\w ./-]{0,48}$/.test(name) ? JSON.stringify(name) : 'a name';
}
function parseYaml(text, schema) {
    const document = (0,dist/* parseDocument */.Tp)(text, { schema, merge: true, logLevel: 'silent' });
    const [fault] = [...document.errors, ...document.warnings];
    let problem = 'an alias that is unknown or repeated too often';
    if (fault) {
        const [{ line, col } = { line: 1, col: 1 }] = fault.linePos ?? [];
        problem = `${fault.code.toLowerCase().replaceAll('_', ' ')} at line ${line}, column ${col}`;
    }
    else {
        try {
            // The round trip refuses an alias that holds itself.
            return JSON.parse(JSON.stringify(document.toJS()));
        }
        catch {
            // Its message would quote the alias, which is a secret that starts with `*`.
        }
    }
    throw new Error(`\`servers\` is not valid YAML: ${problem}. Check the indentation, and put each secret in quotes.`);
}
function readMap(key, value, fail) {
    if (!value)
        return [];
    const entries = isPlainObject(value) ? Object.entries(value) : undefined;
    if (entries?.every((entry) => typeof entry[1] === 'string'))
        return entries;
    return fail(`\`${key}\` must map names to text, as in \`{ NAME: 'value' }\``);
}
function readList(key, value, fail) {
    if (!value)
        return [];
    if (Array.isArray(value) && value.every((entry) => typeof entry === 'string'))
        return value;
    return fail(`\`${key}\` must be a list of text, as in \`[one, two]\``);
}
function readHttp(given, fail) {
    const url = typeof given.url === 'string' ? URL.parse(given.url.trim()) : null;
    if (!url || !(url.protocol === 'https:' || (url.protocol === 'http:' && isLoopback(url)))) {
        return fail('`url` must be an `https` address. Plain `http` may go only to loopback');
    }
    if (url.username || url.password)
        fail('`url` holds a user or password. Send it in `headers`');
    const headers = readMap('headers', given.headers, fail).map(([name, value]) => {
        if (!HEADER_NAME.test(name))
            fail('`headers` has a name that no header can have. Write `Name: value`');
        if (/[^\t -~]/.test(value.trim()))
            fail('`headers` has a value with a line break or a character that is not ASCII');
        return [name.toLowerCase(), value.trim()];
    });
    return { url: url.href, headers: Object.fromEntries(headers) };
}
function readStdio(given, fail) {
    const command = typeof given.command === 'string' ? given.command.trim() : '';
    if (!command)
        fail('`command` must be one program. Its arguments go in `args`');
    const env = readMap('env', given.env, fail);
    if (env.some(([name]) => !/^[A-Za-z_][\w.-]*$/.test(name))) {
        fail('`env` has a name that no variable can have. Write `NAME: value`');
    }
    return { command, args: readList('args', given.args, fail), env: Object.fromEntries(env) };
}
function readTools(value, fail) {
    const tools = (0,format/* splitList */.ry)(typeof value === 'string' ? value : readList('tools', value, fail).join(','));
    if (tools.length === 0 || tools.includes('*'))
        fail('`tools` must name each tool to offer. Nothing else is callable');
    const seen = new Map();
    for (const tool of tools) {
        const twin = seen.get(normalize(tool));
        if (twin)
            fail(`\`tools\` has ${shown(twin)} and ${shown(tool)}, which a check cannot tell apart. Keep one`);
        seen.set(normalize(tool), tool);
    }
    return tools;
}
function readFixedArguments(value, tools, fail) {
    const expected = '`arguments` must map tools to their values, as in `{ send: { region: eu } }`';
    if (value === undefined || value === null)
        return [];
    if (!isPlainObject(value))
        return fail(expected);
    const open = new Set(tools.map(normalize));
    return Object.entries(value).map(([tool, values]) => {
        if (!open.delete(normalize(tool)))
            fail(`\`arguments\` has ${shown(tool)}, which is not in \`tools\` or comes twice`);
        return [normalize(tool), isPlainObject(values) ? values : fail(expected)];
    });
}
function readCount(given, key, max, fail) {
    const value = given[key];
    if (!value)
        return undefined;
    const amount = typeof value === 'string' && /^\s*\d[\d,_]*\s*$/.test(value) ? Number(value.replace(/\D/g, '')) : 0;
    return amount >= 1 && amount <= max ? amount : fail(`\`${key}\` must be a whole number from 1 to ${max}`);
}
/** An empty pin, as an unset variable leaves, must not turn pinning off. */
function readPin(value, fail) {
    if (value === undefined)
        return undefined;
    const [, hash] = (typeof value === 'string' && /^(?:sha256:)?([0-9a-f]{64})$/.exec(value.trim().toLowerCase())) || [];
    return hash ? `sha256:${hash}` : fail('`pin` must be `sha256:` and 64 hex digits, as the job summary prints it');
}
function withPlainKeys(settings) {
    const entries = Object.entries(isPlainObject(settings) ? settings : {});
    return Object.fromEntries(entries.map(([key, value]) => [normalize(key).replaceAll('_', '-'), value]));
}
function readServer(name, given, typed) {
    const nameFault = serverNameFault(name);
    if (nameFault)
        throw new Error(`\`servers\` has ${shown(name)}, which ${nameFault}.`);
    const fail = (problem) => {
        throw new Error(`\`servers\`, in ${name}: ${problem}.`);
    };
    const isHttp = 'url' in given;
    if (isHttp === 'command' in given)
        fail('give either `url` or `command`');
    const known = [...(isHttp ? ['url', 'headers'] : ['command', 'args', 'env']), ...SHARED_KEYS];
    const unknown = Object.keys(given).find((key) => !known.includes(key));
    if (unknown !== undefined)
        fail(`${shown(unknown)} is not one of its settings, which are ${known.join(', ')}`);
    const tools = readTools(given.tools, fail);
    return {
        name,
        endpoint: isHttp ? readHttp(given, fail) : readStdio(given, fail),
        tools,
        fixedArguments: readFixedArguments(typed.arguments, tools, fail),
        startTimeoutMs: (readCount(given, 'start-timeout', 300, fail) ?? DEFAULT_START_SECONDS) * 1000,
        maxCalls: readCount(given, 'max-calls', 100_000, fail),
        pin: readPin(given.pin, fail),
    };
}
function readServers(text) {
    // Only `arguments` have types. Elsewhere a secret such as 007 or 1e5 must stay as it was written.
    const [asText, typed] = [parseYaml(text, 'failsafe') ?? {}, parseYaml(text, 'core')];
    if (!isPlainObject(asText))
        throw new Error("`servers` must be YAML that maps each server's name to its settings.");
    if (Object.keys(asText).length > MAX_SERVERS)
        throw new Error(`\`servers\` takes at most ${MAX_SERVERS} servers.`);
    return Object.entries(asText).map(([name, given]) => readServer(name, withPlainKeys(given), withPlainKeys(typed[name])));
}


/***/ })

};
