import { createRequire as __WEBPACK_EXTERNAL_createRequire } from "module";
var __webpack_exports__ = {};

;// CONCATENATED MODULE: external "node:module"
const external_node_module_namespaceObject = __WEBPACK_EXTERNAL_createRequire(import.meta.url)("node:module");
;// CONCATENATED MODULE: external "node:url"
const external_node_url_namespaceObject = __WEBPACK_EXTERNAL_createRequire(import.meta.url)("node:url");
;// CONCATENATED MODULE: external "node:vm"
const external_node_vm_namespaceObject = __WEBPACK_EXTERNAL_createRequire(import.meta.url)("node:vm");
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

;// CONCATENATED MODULE: ./src/gateway/extensions/seal.ts

const REFUSAL = 'An extension cannot load code once it has started. Import it at the top of the module.';
const LOAD_HOOK = `export function load(url, context, next) {
  if (url.startsWith('node:')) return next(url, context)
  throw new Error(${JSON.stringify(REFUSAL)})
}`;
/** From here on `import()` and `require` give only what is already loaded, or Node's own: an agent may write the rest. */
function sealModules() {
    (0,external_node_module_namespaceObject.register)(`data:text/javascript,${encodeURIComponent(LOAD_HOOK)}`);
    const loaders = (0,external_node_module_namespaceObject.createRequire)(process.execPath).extensions;
    for (const suffix of Object.keys(loaders)) {
        loaders[suffix] = () => {
            throw new Error(REFUSAL);
        };
    }
}

;// CONCATENATED MODULE: ./src/gateway/extensions/host.ts
// The process in which one extension runs. It gets the extension secrets and the calls to check, and no other secret.






const NOT_A_VERDICT = { fault: 'returned something other than `{}`, `{ refusal }` or `{ outgoing }`' };
const checks = new Map();
const outgoings = new Map();
const timed = { script: new external_node_vm_namespaceObject.Script('work()'), context: (0,external_node_vm_namespaceObject.createContext)() };
let exitAttempts = 0;
function tell(message) {
    process.send?.(message);
}
/** V8 interrupts a busy loop here, and the extension keeps its state. One that starts after an `await` is out of reach. */
function runUntil(deadline, work) {
    timed.context.work = work;
    return timed.script.runInContext(timed.context, { timeout: Math.max(1, deadline - Date.now()) });
}
function declaredBy({ GATEWAY_SERVERS: declared = [] }) {
    if (Array.isArray(declared) && declared.every((name) => typeof name === 'string'))
        return declared;
    throw new Error('`GATEWAY_SERVERS` must be an array of server names.');
}
async function load(path, secrets) {
    const module = (await import(/* webpackIgnore: true */ (0,external_node_url_namespaceObject.pathToFileURL)(path).href));
    // Node finds only some of the names that a CommonJS module exports.
    const extension = { ...module.default, ...module };
    tell({ type: 'imported', declared: declaredBy(extension) });
    if (typeof extension.register !== 'function')
        throw new Error('It exports no `register` function.');
    let isOpen = true;
    let malformed;
    const registerGatewayCheck = (given) => {
        if (!isOpen)
            throw new Error('`registerGatewayCheck` works only until `register` has settled.');
        const { server, check } = given ?? {};
        if (typeof server === 'string')
            tell({ type: 'registered', server });
        if (typeof server === 'string' && typeof check === 'function')
            checks.set(server, given);
        else
            malformed = new Error('`registerGatewayCheck` takes `{ server, check }`: a name and a function.');
    };
    await extension.register({ registerGatewayCheck, secrets: Object.freeze(secrets) });
    isOpen = false;
    if (malformed)
        throw malformed;
    if (exitAttempts > 0)
        throw new Error('It called process.exit().');
    sealModules();
}
/** An unknown key refuses, since it may be a misspelt `refusal`. */
function readVerdict(id, verdict) {
    if (!isPlainObject(verdict))
        return NOT_A_VERDICT;
    const { refusal, outgoing, ...unknown } = verdict;
    if (refusal !== undefined)
        return typeof refusal === 'string' && refusal.trim() ? { refusal } : NOT_A_VERDICT;
    if (Object.keys(unknown).length > 0)
        return NOT_A_VERDICT;
    if (outgoing === undefined)
        return {};
    if (typeof outgoing !== 'function')
        return NOT_A_VERDICT;
    outgoings.set(id, outgoing);
    return { hasOutgoing: true };
}
async function answer(question, id, deadline) {
    if (question.type === 'ping')
        return {};
    if (Date.now() >= deadline)
        return { fault: TOO_SLOW };
    if (question.type === 'check') {
        const { server, tool, args, caller } = question;
        return readVerdict(id, await runUntil(deadline, () => checks.get(server)?.check(tool, args, caller)));
    }
    const sent = await runUntil(deadline, () => outgoings.get(question.checkId)?.(question.gated));
    return { sent: isPlainObject(sent) ? JSON.parse(JSON.stringify(sent)) : undefined };
}
/** Only the type of an exception is told: its message may quote a secret, or a token that was just made. */
function faultOf(error) {
    if (error?.code === 'ERR_SCRIPT_EXECUTION_TIMEOUT')
        return { fault: TOO_SLOW };
    return { fault: `threw ${error instanceof Error ? error.constructor.name : typeof error}` };
}
async function handle(message) {
    if (message.type === 'release')
        return void outgoings.delete(message.checkId);
    if (message.type === 'load') {
        return load(message.path, message.secrets).then(() => tell({ type: 'loaded' }), (error) => tell({ type: 'loaded', failure: String(error) }));
    }
    const attemptsBefore = exitAttempts;
    const reply = await answer(message, message.id, message.deadline).catch(faultOf);
    const exited = exitAttempts > attemptsBefore;
    tell({ type: 'reply', id: message.id, ...(exited ? { fault: 'called process.exit()' } : reply) });
}
function runHost() {
    // The default action of this signal opens Node's inspector, and with it the secrets.
    process.on('SIGUSR1', () => { });
    // This process is never started again, so one call's fault must not end it. That call is refused.
    process.on('uncaughtException', () => { });
    process.exit = () => {
        exitAttempts += 1;
        throw new Error('It called process.exit().');
    };
    (0,external_node_module_namespaceObject.syncBuiltinESMExports)();
    process.on('message', (message) => void handle(message));
}

;// CONCATENATED MODULE: ./src/entries/extension-host.ts

runHost();

