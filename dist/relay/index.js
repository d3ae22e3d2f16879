import { createRequire as __WEBPACK_EXTERNAL_createRequire } from "module";
var __webpack_exports__ = {};

;// CONCATENATED MODULE: external "node:fs"
const external_node_fs_namespaceObject = __WEBPACK_EXTERNAL_createRequire(import.meta.url)("node:fs");
;// CONCATENATED MODULE: external "node:readline"
const external_node_readline_namespaceObject = __WEBPACK_EXTERNAL_createRequire(import.meta.url)("node:readline");
;// CONCATENATED MODULE: ./src/server/access.ts
const PATHS = { mcp: '/mcp', finish: '/finish', stop: '/stop' };

;// CONCATENATED MODULE: external "node:http"
const external_node_http_namespaceObject = __WEBPACK_EXTERNAL_createRequire(import.meta.url)("node:http");
;// CONCATENATED MODULE: external "node:stream/consumers"
const consumers_namespaceObject = __WEBPACK_EXTERNAL_createRequire(import.meta.url)("node:stream/consumers");
;// CONCATENATED MODULE: ./src/server/loopback.ts


/** An agent of its own, since Node's global one can be told to send loopback traffic to a corporate proxy. */
const agent = new external_node_http_namespaceObject.Agent({ keepAlive: true });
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
        (0,external_node_http_namespaceObject.request)(options, (response) => {
            (0,consumers_namespaceObject.text)(response).then((body) => resolve({ status: response.statusCode ?? 0, body }), reject);
        })
            .on('error', reject)
            .end(body);
    });
}

;// CONCATENATED MODULE: ./src/server/relay.ts
// Carries MCP between an agent's stdio and the proxy's HTTP endpoint. It holds no token.




/** The proxy ends a call within 45 s and answers all else at once, so a longer silence means that it is stuck. */
const CALL_TIMEOUT_MS = 48_000;
const OTHER_TIMEOUT_MS = 8_000;
function errorLine(id, message, code = -32000) {
    return `${JSON.stringify({ jsonrpc: '2.0', id, error: { code, message } })}\n`;
}
/** Exits, so that the agent sees a dead server rather than waiting on one. */
function die(reason, id) {
    process.stderr.write(`${reason}\n`);
    process.stdout.write(id === undefined ? '' : errorLine(id, reason), () => process.exit(1));
}
async function forward(connection, line) {
    let message;
    try {
        message = (JSON.parse(line) ?? {});
    }
    catch {
        process.stdout.write(errorLine(null, 'Parse error', -32700));
        return;
    }
    const timeoutMs = message.method === 'tools/call' || Array.isArray(message) ? CALL_TIMEOUT_MS : OTHER_TIMEOUT_MS;
    const reply = await postToProxy(connection, PATHS.mcp, line, timeoutMs).catch(() => undefined);
    if (!reply)
        die('The context proxy is not running.', message.id);
    else if (reply.status === 403)
        die("The agent's access to the context proxy has ended.", message.id);
    else if (reply.status === 200)
        process.stdout.write(`${reply.body}\n`);
    else if (message.id !== undefined)
        process.stdout.write(errorLine(message.id, `Refused: ${reply.body}`, -32600));
}
function relay(connectionFile) {
    let connection;
    try {
        connection = JSON.parse((0,external_node_fs_namespaceObject.readFileSync)(connectionFile, 'utf8'));
    }
    catch {
        return die('The context proxy is not running: its connection file is gone.');
    }
    process.stdout.on('error', () => process.exit(1));
    (0,external_node_readline_namespaceObject.createInterface)({ input: process.stdin }).on('line', (line) => {
        if (line.trim() !== '')
            void forward(connection, line);
    });
}

;// CONCATENATED MODULE: ./src/entries/relay.ts

relay(process.argv[2] ?? '');

