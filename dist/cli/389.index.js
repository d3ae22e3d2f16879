export const id = 389;
export const ids = [389];
export const modules = {

/***/ 9945:
/***/ ((__unused_webpack_module, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   kj: () => (/* binding */ configFolders)
/* harmony export */ });
/* unused harmony exports SERVER_NAME, AGENT_CONFIG_FILES, mcpConfig, cursorFiles */
/* harmony import */ var node_fs__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(73024);
/* harmony import */ var node_fs__WEBPACK_IMPORTED_MODULE_0___default = /*#__PURE__*/__webpack_require__.n(node_fs__WEBPACK_IMPORTED_MODULE_0__);
/* harmony import */ var node_path__WEBPACK_IMPORTED_MODULE_1__ = __webpack_require__(76760);
/* harmony import */ var node_path__WEBPACK_IMPORTED_MODULE_1___default = /*#__PURE__*/__webpack_require__.n(node_path__WEBPACK_IMPORTED_MODULE_1__);
/* harmony import */ var _use_record_js__WEBPACK_IMPORTED_MODULE_2__ = __webpack_require__(80363);



const SERVER_NAME = 'context';
/** Files through which a checkout adds servers, permissions, hooks or plugins to cursor-agent, or hides files from it. */
const AGENT_CONFIG_FILES = (/* unused pure expression or super */ null && ([
    '.cursor/mcp.json',
    '.cursor/cli.json',
    '.cursor/hooks.json',
    '.cursor/permissions.json',
    '.cursor/sandbox.json',
    '.cursor/settings.json',
    '.claude/settings.json',
    '.claude/settings.local.json',
    '.cursorignore',
    '.cursorindexingignore',
]));
const PERMISSION_RULES = { shell: 'Shell(*)', write: 'Write(**)', web: 'WebFetch(*)' };
/** The folders where Cursor may look for config: from the git top level, if any, down to the working directory. */
function configFolders(workingDirectory) {
    const folders = [];
    for (let folder = workingDirectory;; folder = (0,node_path__WEBPACK_IMPORTED_MODULE_1__.dirname)(folder)) {
        folders.unshift(folder);
        if ((0,node_fs__WEBPACK_IMPORTED_MODULE_0__.existsSync)((0,node_path__WEBPACK_IMPORTED_MODULE_1__.join)(folder, '.git')))
            return folders;
        if ((0,node_path__WEBPACK_IMPORTED_MODULE_1__.dirname)(folder) === folder)
            return [workingDirectory];
    }
}
/** The relay reads the bearer from a file, so this holds no secret. */
function mcpConfig(use) {
    const args = [join(use.actionRoot, 'dist', 'relay', 'index.js'), usePaths(use.folder).connection];
    const servers = use.tools.length > 0 ? { [SERVER_NAME]: { type: 'stdio', command: process.execPath, args } } : {};
    return { mcpServers: servers };
}
/** The files to write, by their path in a config folder. `unreadable` are folders, or globs, that the agent may not read. */
function cursorFiles(use, granted, unreadable) {
    const grantedRules = granted.map((permission) => PERMISSION_RULES[permission]);
    const permissions = {
        allow: [...use.tools.map((tool) => `Mcp(${SERVER_NAME}:${tool})`), ...grantedRules],
        deny: [
            ...Object.values(PERMISSION_RULES).filter((rule) => !grantedRules.includes(rule)),
            ...['/proc', ...unreadable].map((path) => `Read(${path.replaceAll('\\', '/')}${path.endsWith('*') ? '' : '/**'})`),
        ],
    };
    return {
        '.cursor/mcp.json': `${JSON.stringify(mcpConfig(use), null, 2)}\n`,
        '.cursor/cli.json': `${JSON.stringify({ permissions }, null, 2)}\n`,
    };
}


/***/ }),

/***/ 72389:
/***/ ((__unused_webpack_module, __webpack_exports__, __webpack_require__) => {

// ESM COMPAT FLAG
__webpack_require__.r(__webpack_exports__);

// EXPORTS
__webpack_require__.d(__webpack_exports__, {
  finish: () => (/* binding */ finish)
});

// EXTERNAL MODULE: external "node:fs"
var external_node_fs_ = __webpack_require__(73024);
// EXTERNAL MODULE: external "node:path"
var external_node_path_ = __webpack_require__(76760);
// EXTERNAL MODULE: external "node:util"
var external_node_util_ = __webpack_require__(57975);
// EXTERNAL MODULE: ./src/audit/totals.ts
var totals = __webpack_require__(4584);
// EXTERNAL MODULE: ./src/audit/verdict.ts
var verdict = __webpack_require__(31454);
;// CONCATENATED MODULE: ./src/server/access.ts
const PATHS = { mcp: '/mcp', finish: '/finish', stop: '/stop' };

// EXTERNAL MODULE: external "node:crypto"
var external_node_crypto_ = __webpack_require__(77598);
// EXTERNAL MODULE: external "node:http"
var external_node_http_ = __webpack_require__(37067);
// EXTERNAL MODULE: external "node:stream/consumers"
var consumers_ = __webpack_require__(38321);
;// CONCATENATED MODULE: ./src/server/loopback.ts


/** An agent of its own, since Node's global one can be told to send loopback traffic to a corporate proxy. */
const agent = new external_node_http_.Agent({ keepAlive: true });
/** Posts JSON to the proxy. Rejects when it is gone or does not answer in time. */
function postToProxy(connection, path, body, timeoutMs) {
    const headers = {
        authorization: `Bearer ${connection.bearer}`,
        accept: 'application/json, text/event-stream',
        'content-type': 'application/json',
    };
    const { port } = new URL(connection.url);
    const options = {
        host: '127.0.0.1',
        port,
        path,
        method: 'POST',
        headers,
        agent,
        signal: AbortSignal.timeout(timeoutMs),
    };
    return new Promise((resolve, reject) => {
        (0,external_node_http_.request)(options, (response) => {
            (0,consumers_.text)(response).then((body) => resolve({ status: response.statusCode ?? 0, body }), reject);
        })
            .on('error', reject)
            .end(body);
    });
}

;// CONCATENATED MODULE: ./src/server/signature.ts


const TIMEOUT_MS = 10_000;
function newKeyPair() {
    const { privateKey: signingKey, publicKey } = generateKeyPairSync('ed25519', {
        privateKeyEncoding: { type: 'pkcs8', format: 'pem' },
        publicKeyEncoding: { type: 'spki', format: 'pem' },
    });
    return { signingKey, publicKey };
}
function signatureOf(value, signingKey) {
    return sign(null, Buffer.from(JSON.stringify(value)), signingKey).toString('hex');
}
/** Rejects unless the proxy itself answers. */
async function askSigned(connection, endpoint) {
    const path = `${endpoint}?${(0,external_node_crypto_.randomUUID)()}`;
    const { value, signature } = JSON.parse((await postToProxy(connection, path, '{}', TIMEOUT_MS)).body);
    const signedBytes = Buffer.from(JSON.stringify([path, value]));
    if ((0,external_node_crypto_.verify)(null, signedBytes, connection.publicKey, Buffer.from(signature, 'hex')))
        return value;
    throw new Error('Something other than the proxy answered.');
}

// EXTERNAL MODULE: ./node_modules/@actions/io/lib/io.js
var io = __webpack_require__(88701);
// EXTERNAL MODULE: ./src/action/cursor-config.ts
var cursor_config = __webpack_require__(9945);
// EXTERNAL MODULE: ./node_modules/@actions/exec/lib/exec.js + 1 modules
var exec = __webpack_require__(41955);
;// CONCATENATED MODULE: ./src/action/git-index.ts

/** Git gets none of this step's variables, which hold the tokens, and runs no program that the repository names. */
async function git({ git, root }, args) {
    const config = ['core.fsmonitor=false', 'core.hooksPath=/dev/null', 'safe.directory=*'].flatMap((pair) => [
        '-c',
        pair,
    ]);
    const env = { GIT_LITERAL_PATHSPECS: '1', SystemRoot: process.env.SystemRoot ?? '' };
    const options = { cwd: root, env, silent: true, ignoreReturnCode: true };
    const { exitCode, stdout, stderr } = await (0,exec/* getExecOutput */.H)(`"${git}"`, [...config, ...args], options);
    if (exitCode !== 0)
        throw new Error(`\`git ${args[0]}\` failed on Cursor's config in ${root}: ${stderr.trim()}`);
    return stdout;
}
/** The tracked files at or below `paths`, by path. */
async function git_index_readIndex(repository, paths) {
    const listing = await git(repository, ['ls-files', '--stage', '-t', '-z', '--', ...paths]);
    const entries = [...listing.matchAll(/(\S) \d+ (\w+) \d\t([^\0]+)\0/g)];
    return Object.fromEntries(entries.map(([, tag, blob = '', path = '']) => [path, { blob, hidden: tag === 'S' }]));
}
/** A hidden file's changes do not show in `git status`, and `git add` leaves them out. */
async function git_index_setHidden(repository, paths, hidden) {
    if (paths.length > 0)
        await git(repository, ['update-index', hidden ? '--skip-worktree' : '--no-skip-worktree', '--', ...paths]);
}
/** In a sparse checkout, git unhides every file that it finds on disk, unless this is set. */
const KEEP_HIDDEN = 'sparse.expectFilesOutsideOfPatterns';
function isSet(repository, key) {
    return git(repository, ['config', '--type=bool', '--default=false', key]).then((value) => value.trim() === 'true');
}
async function git_index_unhidesFiles(repository) {
    return (await isSet(repository, 'core.sparseCheckout')) && !(await isSet(repository, KEEP_HIDDEN));
}
async function git_index_setKeepHidden(repository, keep) {
    if (keep)
        await git(repository, ['config', KEEP_HIDDEN, 'true']);
    else if (await isSet(repository, KEEP_HIDDEN))
        await git(repository, ['config', '--unset', KEEP_HIDDEN]);
}

;// CONCATENATED MODULE: ./src/action/set-aside.ts
// Moves a checkout's agent config out of the way and back. No step follows a symlink, since a pull request or an
// agent may have left one anywhere.





const IGNORE_FILE = '.cursor/.gitignore';
const REPLACED = "A checkout after this action replaced Cursor's config, so an agent outside `context-sandbox` ran with that commit's " +
    'servers and permissions. Check out the code before the action.';
function stat(path) {
    return (0,external_node_fs_.lstatSync)(path, { throwIfNoEntry: false });
}
/** What stands in the way of a config file: the file, or the link or file that is where its folder should be. */
function obstacle(root, path) {
    const folder = stat(join(root, dirname(path)));
    if (folder && !folder.isDirectory())
        return posix.dirname(path);
    return folder && stat(join(root, path)) ? path : undefined;
}
/** Keeps the written files, itself included, out of `git status`. The checkout's own rules stay in force. */
function ignoreFile(root, path, files) {
    const hasOwn = obstacle(root, path) === path && stat(join(root, path))?.isFile();
    const ours = [...files, IGNORE_FILE].map((file) => `/${posix.basename(file)}\n`);
    return [hasOwn ? `${readFileSync(join(root, path), 'utf8')}\n` : '', ...ours].join('');
}
async function planSetAside(workingDirectory, files) {
    const folders = configFolders(workingDirectory);
    const root = folders[0] ?? workingDirectory;
    const inFolder = (folder, file) => relative(root, join(folder, file)).replaceAll(sep, '/');
    const written = {};
    for (const folder of new Set([root, workingDirectory])) {
        for (const [file, content] of Object.entries(files))
            written[inFolder(folder, file)] = content;
        written[inFolder(folder, IGNORE_FILE)] = ignoreFile(root, inFolder(folder, IGNORE_FILE), Object.keys(files));
    }
    const paths = [
        ...Object.keys(written),
        ...folders.flatMap((at) => AGENT_CONFIG_FILES.map((file) => inFolder(at, file))),
    ];
    const moved = [...new Set(paths.flatMap((path) => obstacle(root, path) ?? []))];
    const createdFolders = [...new Set(Object.keys(written).map((path) => posix.dirname(path)))].filter((path) => !stat(join(root, path)));
    const git = existsSync(join(root, '.git')) ? await which('git') : '';
    const repository = git ? { git, root } : undefined;
    const tracked = repository ? await readIndex(repository, [...moved, ...Object.keys(written)]) : {};
    const isSparse = repository !== undefined && Object.keys(tracked).length > 0 && (await unhidesFiles(repository));
    return { root, moved, written, createdFolders, repository, tracked, isSparse };
}
/** For a temp folder on another file system. Half a copy, as a full disk leaves, must not pass for the file. */
function copyWhole(from, to) {
    try {
        // cpSync refuses a link that leads nowhere, as a relative one does once it is set aside.
        if (stat(from)?.isSymbolicLink())
            (0,external_node_fs_.symlinkSync)((0,external_node_fs_.readlinkSync)(from), to);
        else
            (0,external_node_fs_.cpSync)(from, to, { recursive: true, verbatimSymlinks: true, preserveTimestamps: true });
    }
    catch (error) {
        (0,external_node_fs_.rmSync)(to, { recursive: true, force: true });
        throw error;
    }
}
/** Renaming needs no free space. */
function move(from, to) {
    try {
        (0,external_node_fs_.renameSync)(from, to);
    }
    catch {
        copyWhole(from, to);
        (0,external_node_fs_.rmSync)(from, { recursive: true });
    }
}
/** Files that were hidden before, as by an earlier use of the action, are left so. */
function toHide({ tracked }) {
    return Object.keys(tracked).filter((path) => !tracked[path]?.hidden);
}
async function applySetAside(plan, asideFolder) {
    mkdirSync(asideFolder);
    if (plan.repository && plan.isSparse)
        await setKeepHidden(plan.repository, true);
    plan.moved.forEach((path, index) => move(join(plan.root, path), join(asideFolder, String(index))));
    for (const [path, content] of Object.entries(plan.written)) {
        mkdirSync(dirname(join(plan.root, path)), { recursive: true });
        writeFileSync(join(plan.root, path), content, { flag: 'wx' });
    }
    if (plan.repository)
        await setHidden(plan.repository, toHide(plan), true);
}
/** Makes every folder above `path` a real one, in place of any link, and removes what is at `path`. */
function clear(root, path) {
    let folder = root;
    for (const name of path.split('/').slice(0, -1)) {
        folder = (0,external_node_path_.join)(folder, name);
        if (stat(folder)?.isDirectory())
            continue;
        (0,external_node_fs_.rmSync)(folder, { force: true });
        (0,external_node_fs_.mkdirSync)(folder);
    }
    (0,external_node_fs_.rmSync)((0,external_node_path_.join)(root, path), { recursive: true, force: true });
}
/** Puts the checkout's files back, and gives any warnings. A second run does nothing. */
async function restore(plan, asideFolder) {
    const { root, moved, repository } = plan;
    if (!stat(asideFolder) || !stat(root))
        return [];
    if ((0,external_node_fs_.realpathSync)(root) !== root || (0,external_node_fs_.realpathSync)(asideFolder) !== asideFolder) {
        throw new Error(`Cursor's config was not put back, since ${root} or ${asideFolder} has become a link.`);
    }
    const hasRepository = repository !== undefined && (0,external_node_fs_.existsSync)((0,external_node_path_.join)(root, '.git'));
    const trackedNow = hasRepository
        ? await git_index_readIndex(repository, [...moved, ...Object.keys(plan.written)])
        : plan.tracked;
    const stored = (path) => (0,external_node_path_.join)(asideFolder, String(moved.indexOf(path)));
    // A later checkout of another commit owns its version of the file.
    const isReplaced = (path) => trackedNow[path]?.blob !== plan.tracked[path]?.blob;
    const wasNeverMoved = (path) => moved.includes(path) && !stat(stored(path));
    for (const path of Object.keys(plan.written)) {
        const isTheirs = (isReplaced(path) && path in trackedNow) || wasNeverMoved(path) || wasNeverMoved(external_node_path_.posix.dirname(path));
        if (!isTheirs)
            clear(root, path);
    }
    for (const path of moved.filter((path) => !isReplaced(path) && !wasNeverMoved(path))) {
        clear(root, path);
        move(stored(path), (0,external_node_path_.join)(root, path));
    }
    for (const folder of plan.createdFolders.map((path) => (0,external_node_path_.join)(root, path))) {
        if (stat(folder)?.isDirectory() && (0,external_node_fs_.readdirSync)(folder).length === 0)
            (0,external_node_fs_.rmSync)(folder, { recursive: true });
    }
    if (hasRepository) {
        const hidden = toHide(plan).filter((path) => path in trackedNow);
        await git_index_setHidden(repository, hidden, false);
        if (plan.isSparse)
            await git_index_setKeepHidden(repository, false);
    }
    (0,external_node_fs_.rmSync)(asideFolder, { recursive: true });
    return Object.keys(plan.written).some(isReplaced) ? [REPLACED] : [];
}

// EXTERNAL MODULE: ./src/action/use-record.ts
var use_record = __webpack_require__(80363);
;// CONCATENATED MODULE: ./src/action/finish.ts
// `context-proxy finish`: post's verdict, early enough to stop an approval or a commit.









async function endAccess(connectionFile) {
    try {
        return await askSigned(JSON.parse((0,external_node_fs_.readFileSync)(connectionFile, 'utf8')), PATHS.finish);
    }
    catch {
        return { totals: (0,totals/* totalsOf */.v)([]), verified: false };
    }
}
/** Gives the reasons to fail. */
async function finishUse(folder, requireCall) {
    const { setAside, failOnBudget, tools } = (0,use_record/* readUseRecord */.V_)(folder);
    const paths = (0,use_record/* usePaths */.Cg)(folder);
    const end = tools.length > 0 ? await endAccess(paths.connection) : undefined;
    for (const note of setAside ? await restore(setAside, paths.aside) : [])
        console.error(`Warning: ${note}`);
    (0,external_node_fs_.writeFileSync)(paths.finished, '');
    if (!end)
        return requireCall ? ['`--require-call` was given, but the agent had no tools, so no call succeeded.'] : [];
    const { failures, warnings } = (0,verdict/* verdict */.W)(end, { failOnBudget, requireCall });
    for (const warning of warnings)
        console.error(`Warning: ${warning}`);
    return failures;
}
/** This use and any other of the job that is still open, the last one first. */
function openUses(own) {
    const temp = (0,external_node_path_.dirname)(own);
    const folders = (0,external_node_fs_.readdirSync)(temp)
        .filter((name) => name.startsWith(use_record/* USE_FOLDER_PREFIX */.mL))
        .map((name) => (0,external_node_path_.join)(temp, name));
    const isOpen = (folder) => (0,external_node_fs_.existsSync)((0,use_record/* usePaths */.Cg)(folder).record) && !(0,external_node_fs_.existsSync)((0,use_record/* usePaths */.Cg)(folder).finished);
    return folders
        .filter((folder) => folder === own || isOpen(folder))
        .sort()
        .reverse();
}
async function finish(args, useFolder) {
    const { values } = (0,external_node_util_.parseArgs)({ args, options: { 'require-call': { type: 'boolean', default: false } } });
    if (!useFolder)
        throw new Error('`finish` runs in a job after the action, which puts its own `context-proxy` on PATH.');
    const failures = [];
    for (const folder of openUses(useFolder))
        failures.push(...(await finishUse(folder, values['require-call'])));
    for (const failure of failures)
        console.error(`Error: ${failure}`);
    if (failures.length === 0)
        console.log("The agent's access has ended.");
    return failures.length > 0 ? 1 : 0;
}


/***/ }),

/***/ 80363:
/***/ ((__unused_webpack_module, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   Cg: () => (/* binding */ usePaths),
/* harmony export */   V_: () => (/* binding */ readUseRecord),
/* harmony export */   mL: () => (/* binding */ USE_FOLDER_PREFIX)
/* harmony export */ });
/* unused harmony export PERMISSIONS */
/* harmony import */ var node_fs__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(73024);
/* harmony import */ var node_fs__WEBPACK_IMPORTED_MODULE_0___default = /*#__PURE__*/__webpack_require__.n(node_fs__WEBPACK_IMPORTED_MODULE_0__);
/* harmony import */ var node_path__WEBPACK_IMPORTED_MODULE_1__ = __webpack_require__(76760);
/* harmony import */ var node_path__WEBPACK_IMPORTED_MODULE_1___default = /*#__PURE__*/__webpack_require__.n(node_path__WEBPACK_IMPORTED_MODULE_1__);


const USE_FOLDER_PREFIX = 'context-proxy-';
const PERMISSIONS = (/* unused pure expression or super */ null && (['shell', 'write', 'web']));
/** The files in a use's folder. */
function usePaths(folder) {
    return {
        record: (0,node_path__WEBPACK_IMPORTED_MODULE_1__.join)(folder, 'use.json'),
        /** The proxy's address and the agent's bearer, which the relay reads. */
        connection: (0,node_path__WEBPACK_IMPORTED_MODULE_1__.join)(folder, 'connection.json'),
        log: (0,node_path__WEBPACK_IMPORTED_MODULE_1__.join)(folder, 'calls.jsonl'),
        aside: (0,node_path__WEBPACK_IMPORTED_MODULE_1__.join)(folder, 'aside'),
        bin: (0,node_path__WEBPACK_IMPORTED_MODULE_1__.join)(folder, 'bin'),
        /** `$CONTEXT_RESULTS`, the one folder here that a sandboxed agent may write to. */
        results: (0,node_path__WEBPACK_IMPORTED_MODULE_1__.join)(folder, 'results'),
        finished: (0,node_path__WEBPACK_IMPORTED_MODULE_1__.join)(folder, 'finished'),
    };
}
function readUseRecord(folder) {
    return JSON.parse((0,node_fs__WEBPACK_IMPORTED_MODULE_0__.readFileSync)(usePaths(folder).record, 'utf8'));
}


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


/***/ })

};
