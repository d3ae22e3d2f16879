import { createRequire as __WEBPACK_EXTERNAL_createRequire } from "module";
/******/ var __webpack_modules__ = ({

/***/ 67:
/***/ ((module, __unused_webpack___webpack_exports__, __nccwpck_require__) => {

__nccwpck_require__.a(module, async (__webpack_handle_async_dependencies__, __webpack_async_result__) => { try {
/* harmony import */ var _sandbox_run_js__WEBPACK_IMPORTED_MODULE_0__ = __nccwpck_require__(327);

await (0,_sandbox_run_js__WEBPACK_IMPORTED_MODULE_0__/* .runSandbox */ .F)(process.argv[2] ?? '', process.argv.slice(3));

__webpack_async_result__();
} catch(e) { __webpack_async_result__(e); } }, 1);

/***/ }),

/***/ 327:
/***/ ((__unused_webpack_module, __webpack_exports__, __nccwpck_require__) => {


// EXPORTS
__nccwpck_require__.d(__webpack_exports__, {
  F: () => (/* binding */ runSandbox)
});

;// CONCATENATED MODULE: external "node:fs"
const external_node_fs_namespaceObject = __WEBPACK_EXTERNAL_createRequire(import.meta.url)("node:fs");
;// CONCATENATED MODULE: external "node:path"
const external_node_path_namespaceObject = __WEBPACK_EXTERNAL_createRequire(import.meta.url)("node:path");
;// CONCATENATED MODULE: ./src/action/runner-folders.ts

function isInside(path, folder) {
    const route = (0,external_node_path_namespaceObject.relative)(folder, path);
    return route.split(external_node_path_namespaceObject.sep)[0] !== '..' && (0,external_node_path_namespaceObject.join)(folder, route) === (0,external_node_path_namespaceObject.join)(path);
}
/** The runner's own folders and files: scripts with secrets in them, command files, actions, its registration. */
function runnerFolders({ runnerTemp, workingDirectory }) {
    // The runner starts an action with <its own folder>/externals/<runtime>/bin/node.
    const installed = /^(.+)[\\/]externals[^\\/]*[\\/]node/.exec(process.execPath)?.[1];
    const ownFiles = installed ? [installed, join(installed, '_diag'), join(installed, '.credentials*')] : [];
    // A self-hosted runner keeps its workspaces inside its own folder.
    return [runnerTemp, join(dirname(runnerTemp), '_actions'), ...ownFiles].filter((path) => !isInside(workingDirectory, path));
}

;// CONCATENATED MODULE: ./src/action/use-record.ts


const USE_FOLDER_PREFIX = 'context-proxy-';
const PERMISSIONS = (/* unused pure expression or super */ null && (['shell', 'write', 'web']));
/** The files in a use's folder. */
function usePaths(folder) {
    return {
        record: (0,external_node_path_namespaceObject.join)(folder, 'use.json'),
        /** The proxy's address and the agent's bearer, which the relay reads. */
        connection: (0,external_node_path_namespaceObject.join)(folder, 'connection.json'),
        log: (0,external_node_path_namespaceObject.join)(folder, 'calls.jsonl'),
        aside: (0,external_node_path_namespaceObject.join)(folder, 'aside'),
        bin: (0,external_node_path_namespaceObject.join)(folder, 'bin'),
        /** `$CONTEXT_RESULTS`, the one folder here that a sandboxed agent may write to. */
        results: (0,external_node_path_namespaceObject.join)(folder, 'results'),
        finished: (0,external_node_path_namespaceObject.join)(folder, 'finished'),
    };
}
function readUseRecord(folder) {
    return JSON.parse((0,external_node_fs_namespaceObject.readFileSync)(usePaths(folder).record, 'utf8'));
}

;// CONCATENATED MODULE: ./src/action/cursor-config.ts



const SERVER_NAME = 'context';
/** Files through which a checkout adds servers, permissions, hooks or plugins to cursor-agent, or hides files from it. */
const AGENT_CONFIG_FILES = [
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
];
const PERMISSION_RULES = { shell: 'Shell(*)', write: 'Write(**)', web: 'WebFetch(*)' };
/** The folders where Cursor may look for config: from the git top level, if any, down to the working directory. */
function configFolders(workingDirectory) {
    const folders = [];
    for (let folder = workingDirectory;; folder = (0,external_node_path_namespaceObject.dirname)(folder)) {
        folders.unshift(folder);
        if ((0,external_node_fs_namespaceObject.existsSync)((0,external_node_path_namespaceObject.join)(folder, '.git')))
            return folders;
        if ((0,external_node_path_namespaceObject.dirname)(folder) === folder)
            return [workingDirectory];
    }
}
/** The relay reads the bearer from a file, so this holds no secret. */
function mcpConfig(use) {
    const args = [(0,external_node_path_namespaceObject.join)(use.actionRoot, 'dist', 'relay', 'index.js'), usePaths(use.folder).connection];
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

;// CONCATENATED MODULE: ./src/sandbox/layer.ts
const readOnly = (path) => ({ kind: 'host', path, writable: false });
const hiddenFolder = (path) => ({ kind: 'empty', path, writable: false });
const scratchFolder = (path) => ({ kind: 'empty', path, writable: true });
const replacedFile = (path, text = '') => ({ kind: 'file', path, text });
const layer_link = (path, target) => ({ kind: 'link', path, target });

;// CONCATENATED MODULE: ./src/sandbox/paths.ts




const MAX_LINKS = 40;
function isInsideAny(path, folders) {
    return folders.some((folder) => isInside(path, folder));
}
/** The folders above a path, nearest first. */
function ancestors(path) {
    return path === '/' ? [] : [(0,external_node_path_namespaceObject.dirname)(path), ...ancestors((0,external_node_path_namespaceObject.dirname)(path))];
}
/** What is at a path, without following a link there. Nothing when it is missing or out of this user's reach. */
function inspect(path) {
    try {
        return (0,external_node_fs_namespaceObject.lstatSync)(path, { throwIfNoEntry: false });
    }
    catch {
        return undefined;
    }
}
/** Gives the owner full access to a folder. False for anything else. */
function openFolder(path) {
    const stats = inspect(path);
    if (!stats?.isDirectory())
        return false;
    if ((stats.mode & 0o700) !== 0o700)
        (0,external_node_fs_namespaceObject.chmodSync)(path, stats.mode | 0o700);
    return true;
}
/** Resolves an absolute path. It gives up at a link in an `untrusted` folder, which could lead to any secret. */
function trace(path, untrusted = []) {
    const traced = { real: '/', isFolder: true, links: [] };
    const names = path.split('/');
    for (let name = names.shift(); name !== undefined; name = names.shift()) {
        if (name === '')
            continue;
        const next = (0,external_node_path_namespaceObject.join)(traced.real, name);
        const stats = inspect(next);
        if (!stats)
            return undefined;
        if (!stats.isSymbolicLink()) {
            traced.real = next;
            traced.isFolder = stats.isDirectory();
            continue;
        }
        if (isInsideAny(next, untrusted) || traced.links.length === MAX_LINKS)
            return undefined;
        const target = (0,external_node_fs_namespaceObject.readlinkSync)(next);
        traced.links.push(layer_link(next, target));
        names.unshift(...target.split('/'));
        if (target.startsWith('/'))
            traced.real = '/';
    }
    return traced;
}

;// CONCATENATED MODULE: ./src/sandbox/git.ts




/** The sections that git needs to read a repository. Tokens go in others: http, url, credential, include. */
const KEPT_SECTION = /^\s*\[(core|extensions|index|sparse|remote|branch|submodule|user)(\s+"[^"]*")?\]\s*$/i;
const KEPT_LINE = /^\s*(?!sshcommand|askpass|gitproxy|proxy)[a-z][\w-]*\s*(=.*)?$/i;
const URL_LOGIN = /(?<=:\/\/)[^/\s]*@/g;
const NAMED_FILE = /(?:^[ \t]*path[ \t]*=[ \t]*|--file[= ])"?([^"\r\n]+)/gim;
/** A git config file with every place for a credential left out. */
function withoutCredentials(config) {
    let keeping = false;
    const lines = config.replace(/\\\r?\n/g, '').split(/\r?\n/);
    const kept = lines.filter((line) => {
        if (!/^\s*\[/.test(line))
            return keeping && KEPT_LINE.test(line);
        keeping = KEPT_SECTION.test(line);
        return keeping;
    });
    return `${kept.join('\n').replace(URL_LOGIN, '')}\n`;
}
function subfolders(folder) {
    if (!inspect(folder)?.isDirectory())
        return [];
    const entries = (0,external_node_fs_namespaceObject.readdirSync)(folder, { withFileTypes: true });
    return entries.filter((entry) => entry.isDirectory()).map((entry) => (0,external_node_path_namespaceObject.join)(folder, entry.name));
}
/** The config files of a git folder, its submodules and its worktrees. A submodule's name may hold slashes. */
function configFiles(folder) {
    if (!inspect((0,external_node_path_namespaceObject.join)(folder, 'HEAD'))?.isFile() && !inspect((0,external_node_path_namespaceObject.join)(folder, 'config'))?.isFile()) {
        return subfolders(folder).flatMap(configFiles);
    }
    const nested = ['modules', 'worktrees'].flatMap((name) => subfolders((0,external_node_path_namespaceObject.join)(folder, name)));
    return [(0,external_node_path_namespaceObject.join)(folder, 'config'), (0,external_node_path_namespaceObject.join)(folder, 'config.worktree'), ...nested.flatMap(configFiles)];
}
/**
 * Makes a `.git` folder or file read-only, and hides its credentials. All of it is read-only, because a file such as
 * `commondir` could point git at another config.
 */
function gitLayers(dotGit, workFolders) {
    const shown = (path) => {
        const real = trace(path)?.real;
        return real && isInsideAny(real, workFolders) ? [real] : [];
    };
    const shownFile = (path) => shown(path).filter((real) => inspect(real)?.isFile());
    const pointer = inspect(dotGit)?.isFile() ? /^gitdir: (.+)/.exec((0,external_node_fs_namespaceObject.readFileSync)(dotGit, 'utf8'))?.[1] : undefined;
    const folders = shown((0,external_node_path_namespaceObject.resolve)((0,external_node_path_namespaceObject.dirname)(dotGit), pointer ?? dotGit));
    const configs = folders.flatMap(configFiles).flatMap(shownFile);
    const hooks = folders.flatMap((folder) => shown((0,external_node_path_namespaceObject.join)(folder, 'hooks')));
    return [
        ...[...shown(dotGit), ...folders, ...hooks].map(readOnly),
        ...configs.flatMap((config) => {
            const text = (0,external_node_fs_namespaceObject.readFileSync)(config, 'utf8');
            const named = [...text.matchAll(NAMED_FILE)].flatMap(([, path = '']) => [(0,external_node_path_namespaceObject.dirname)(config), (0,external_node_path_namespaceObject.dirname)(dotGit)].flatMap((base) => shownFile((0,external_node_path_namespaceObject.resolve)(base, path.trim()))));
            return [...named.map((path) => replacedFile(path)), replacedFile(config, withoutCredentials(text))];
        }),
    ];
}

;// CONCATENATED MODULE: ./src/sandbox/work-folders.ts





function workFolders({ workspace, workingDirectory }) {
    const isApart = !isInside(workingDirectory, workspace) && inspect(workingDirectory)?.isDirectory();
    return isApart ? [workspace, workingDirectory] : [workspace];
}
/** The workspace, less what would let a change to it run as a later step's code. */
function workLayers(use, surveyed) {
    const folders = workFolders(use);
    const writable = use.permissions.includes('write');
    const guarded = surveyed.map(String).flatMap((path) => {
        const stats = inspect(path);
        if (path.includes('\ufffd'))
            throw new Error(`cannot protect ${path}, whose name is not UTF-8. Rename it.`);
        if ((0,external_node_path_namespaceObject.basename)(path) !== '.git')
            return stats?.isDirectory() ? hiddenFolder(path) : replacedFile(path);
        if (writable && stats?.isSymbolicLink()) {
            throw new Error(`${path} is a symbolic link, which cannot be made read-only. Use a folder or a "gitdir:" file.`);
        }
        return gitLayers(path, folders);
    });
    // With `uses: ./` the action is the whole workspace, so only what the runner reads again for post is held back.
    const isSubfolder = isInsideAny(use.actionRoot, folders) && !isInside(use.workingDirectory, use.actionRoot);
    const action = isSubfolder ? [use.actionRoot] : ['action.yml', 'dist'].map((name) => (0,external_node_path_namespaceObject.join)(use.actionRoot, name));
    return [
        ...folders.map((path) => ({ kind: 'host', path, writable })),
        ...[...action, process.execPath].filter(inspect).map(readOnly),
        ...guarded,
    ];
}

;// CONCATENATED MODULE: ./src/sandbox/agent-config.ts






const CONFIG_SUBFOLDERS = new Set(AGENT_CONFIG_FILES.map(external_node_path_namespaceObject.dirname).filter((name) => name !== '.'));
const TOP_LEVEL_FILES = AGENT_CONFIG_FILES.filter((file) => (0,external_node_path_namespaceObject.dirname)(file) === '.');
/** The rest of a config folder, such as `.cursor/rules`, stays readable. */
function otherEntries(folder, subfolder) {
    return (0,external_node_fs_namespaceObject.readdirSync)((0,external_node_path_namespaceObject.join)(folder, subfolder), { withFileTypes: true })
        .filter((entry) => !AGENT_CONFIG_FILES.includes(`${subfolder}/${entry.name}`))
        .map((entry) => {
        const path = (0,external_node_path_namespaceObject.join)(folder, subfolder, entry.name);
        return entry.isSymbolicLink() ? layer_link(path, (0,external_node_fs_namespaceObject.readlinkSync)(path)) : readOnly(path);
    });
}
/** Cursor's config with `agent-permissions` granted, over whatever the checkout holds now. */
function agentConfigLayers(use, cwd, mountPoints) {
    if (use.agent !== 'cursor')
        return [];
    const starts = [use.workingDirectory, cwd].filter((folder) => trace(folder)?.real === folder);
    const folders = new Set(starts.flatMap(configFolders).filter((folder) => isInsideAny(folder, workFolders(use))));
    const files = Object.entries(cursorFiles(use, use.permissions, []));
    return [...folders].flatMap((folder) => {
        const layers = files.map(([file, text]) => replacedFile((0,external_node_path_namespaceObject.join)(folder, file), text));
        for (const subfolder of CONFIG_SUBFOLDERS) {
            mountPoints.needFolder((0,external_node_path_namespaceObject.join)(folder, subfolder));
            layers.push(hiddenFolder((0,external_node_path_namespaceObject.join)(folder, subfolder)), ...otherEntries(folder, subfolder));
        }
        for (const path of TOP_LEVEL_FILES.map((file) => (0,external_node_path_namespaceObject.join)(folder, file))) {
            if (inspect(path)?.isFile())
                layers.push(replacedFile(path));
            else if (inspect(path))
                mountPoints.moveAside(path);
        }
        return layers;
    });
}

;// CONCATENATED MODULE: external "node:child_process"
const external_node_child_process_namespaceObject = __WEBPACK_EXTERNAL_createRequire(import.meta.url)("node:child_process");
;// CONCATENATED MODULE: external "node:net"
const external_node_net_namespaceObject = __WEBPACK_EXTERNAL_createRequire(import.meta.url)("node:net");
;// CONCATENATED MODULE: external "node:os"
const external_node_os_namespaceObject = __WEBPACK_EXTERNAL_createRequire(import.meta.url)("node:os");
;// CONCATENATED MODULE: external "node:stream/promises"
const promises_namespaceObject = __WEBPACK_EXTERNAL_createRequire(import.meta.url)("node:stream/promises");
;// CONCATENATED MODULE: ./src/action/shim.ts


function shellQuote(word) {
    return `'${word.replaceAll("'", `'\\''`)}'`;
}
/** Writes a command that runs this Node on `args`, followed by the caller's own arguments. */
function writeShim(binFolder, name, args) {
    const command = [process.execPath, ...args];
    mkdirSync(binFolder, { recursive: true });
    writeFileSync(join(binFolder, name), `#!/bin/sh\nexec ${command.map(shellQuote).join(' ')} "$@"\n`, { mode: 0o755 });
    if (process.platform === 'win32') {
        const quoted = command.map((word) => `"${word.replaceAll('%', '%%')}"`);
        writeFileSync(join(binFolder, `${name}.cmd`), `@${quoted.join(' ')} %*\r\n`);
    }
}

;// CONCATENATED MODULE: ./src/sandbox/scripts.ts

/**
 * Process 1 of the sandbox. It stays privileged, out of the command's reach, and when it ends the kernel ends every
 * other process there. Its arguments: the launch folder, the uid that owns the command's pipes, the pipe for the
 * command's stderr, the size of the start script, and then the programs that drop its privileges.
 */
const INIT_SCRIPT = `
set -euo pipefail
PATH=/usr/sbin:/usr/bin:/sbin:/bin
launch=$1 owner=$2 stderr=$3 size=$4
shift 4
cd "$launch"

# A descriptor that the step left open could lead to any file or folder of the machine.
for descriptor in /proc/self/fd/*; do
  descriptor=\${descriptor##*/}
  if [ "$descriptor" -gt 2 ]; then exec {descriptor}<&-; fi
done

# Descriptor 9 stands in for the other end, so that no open can wait for a launcher that is gone.
exec 9<>start 3<start 9<>signals 4<signals 9<>stdout 5>stdout 9<>"$stderr" 6>"$stderr" 9<inner.fstab

mount -n -t tmpfs -o nosuid,nodev sandbox store
# Not cp: the Rust rewrite of it has lost the owners and modes of folders.
tar -C skeleton --numeric-owner -cf - . | tar -C store --numeric-owner -xpf -
mount -n -c --all --fstab "$launch/outer.fstab"
cd root
# Ubuntu 26.04 no longer installs pivot_root, but every Debian and Ubuntu has perl to make its system call.
if command -v pivot_root >/dev/null; then
  pivot_root . .
else
  case $HOSTTYPE in x86_64) call=155 ;; aarch64) call=41 ;; *) echo 'pivot_root is not installed.' >&2; exit 1 ;; esac
  perl -e 'my $here = "."; syscall(0 + shift, $here, $here) == 0 or die "pivot_root: $!"' "$call"
fi
umount -n -c -l .
cd /
[ ! -e "/..$launch" ] || { echo "The machine's root is still mounted." >&2; exit 1; }
mount -n -c --all --fstab /proc/self/fd/9

# The command gets a pipe: through /proc/self/fd, it could open the step's own file or terminal for writing.
exec 9<&- < <(exec cat 3<&- 4<&- 5>&- 6>&-)
chown "$owner" /proc/self/fd/0
echo entered

# Job control gives the command a process group, and leaves its SIGINT alone.
set -m
"$@" /bin/sh -c 'eval "$(head -c "$1" <&3)"' context-sandbox "$size" >&5 2>&6 4<&- 5>&- 6>&- &
command=$!
set +m
exec </dev/null
{
  while read -r signal; do kill -s "$signal" -- "-$command" || true; done
  kill -s KILL -- -1
} <&4 &
wait "$command"
`;
/** Variables that hold the runner's tokens, or name files and sockets that the sandbox does not have. */
const RUNNER_VARIABLE = /^(ACTIONS_.*|GITHUB_(ENV|OUTPUT|PATH|STATE|STEP_SUMMARY|EVENT_PATH)|SSH_AUTH_SOCK|DBUS_SESSION_BUS_ADDRESS|XDG_RUNTIME_DIR)$/;
const SHELL_NAME = /^[A-Za-z_]\w*$/;
/**
 * What the unprivileged shell runs. It arrives through a pipe, which keeps the variables and the command off every
 * command line and out of sudo's log. The braces make a script that was cut short a syntax error.
 */
function startScript(command, env, cwd) {
    const exports = Object.entries(env)
        .filter(([name]) => SHELL_NAME.test(name) && !RUNNER_VARIABLE.test(name))
        .filter(([, value]) => !value?.includes('/_runner_file_commands/'))
        .map(([name, value = '']) => `command export ${name}=${shellQuote(value)}`);
    return [
        '{',
        `cd ${shellQuote(cwd)} || exit 125`,
        'unset OLDPWD LC_ALL SHLVL',
        ...exports,
        `exec ${command.map(shellQuote).join(' ')} 3<&-`,
        '}',
    ].join('\n');
}

;// CONCATENATED MODULE: external "node:stream"
const external_node_stream_namespaceObject = __WEBPACK_EXTERNAL_createRequire(import.meta.url)("node:stream");
;// CONCATENATED MODULE: external "node:string_decoder"
const external_node_string_decoder_namespaceObject = __WEBPACK_EXTERNAL_createRequire(import.meta.url)("node:string_decoder");
;// CONCATENATED MODULE: external "node:tty"
const external_node_tty_namespaceObject = __WEBPACK_EXTERNAL_createRequire(import.meta.url)("node:tty");
;// CONCATENATED MODULE: ./src/sandbox/step-log.ts






/** The start of a line, and the blanks that the runner trims from it. */
const LINE_START = String.raw `(?:^|[\r\n])(?:[^\S\r\n]|[\u0085\u180e])*`;
const COMMAND_START = new RegExp(String.raw `${LINE_START}:(?=:)|##(?=\[)`, 'g');
const UNFINISHED_START = new RegExp(String.raw `(?:${LINE_START}:|##?)$`);
/** Puts a space into each `::` that starts a line and into each `##[`, the two forms of a workflow command. */
function defuse(text) {
    return text.replace(COMMAND_START, '$& ');
}
/**
 * Defuses a stream. Each chunk counts as the start of a line, since another process may write to the log between two.
 * Bytes that are not UTF-8 are replaced: a byte order mark could make the runner read another encoding.
 */
function defuseStream() {
    const decoder = new external_node_string_decoder_namespaceObject.StringDecoder('utf8');
    let held = '';
    return new external_node_stream_namespaceObject.Transform({
        transform(chunk, _, done) {
            const text = defuse(held + decoder.write(chunk));
            held = UNFINISHED_START.exec(text)?.[0].replace(/^[^:#]+/, '') ?? '';
            done(null, text.slice(0, text.length - held.length));
        },
        flush(done) {
            done(null, (held && `${held} `) + decoder.end());
        },
    });
}
/** Processes come and go, and some belong to other users. */
function orEmpty(read) {
    try {
        return read();
    }
    catch {
        return '';
    }
}
/** The process that the runner started for this step: the oldest ancestor whose variables name this use. */
function stepProcess(useFolder) {
    let step = process.pid;
    for (let pid = process.ppid; pid > 0;) {
        const read = (file) => orEmpty(() => (0,external_node_fs_namespaceObject.readFileSync)(`/proc/${pid}/${file}`, 'utf8'));
        if (read('environ').includes(useFolder))
            step = pid;
        pid = Number(/^PPid:\s*(\d+)/m.exec(read('status'))?.[1] ?? 0);
    }
    return step;
}
/**
 * Whether the runner reads this descriptor. It does when it is a terminal, or a pipe that the step's first process
 * holds only for writing. The shell keeps no end of the pipe in `a | b`, and the reading end in `$(a)`.
 */
function isStepLog(descriptor, useFolder) {
    if ((0,external_node_tty_namespaceObject.isatty)(descriptor))
        return true;
    const pipe = (0,external_node_fs_namespaceObject.readlinkSync)(`/proc/self/fd/${descriptor}`);
    if (!/^(pipe|socket):/.test(pipe))
        return false;
    const folder = `/proc/${stepProcess(useFolder)}/fd`;
    const descriptors = orEmpty(() => (0,external_node_fs_namespaceObject.readdirSync)(folder).join()).split(',');
    if (descriptors[0] === '')
        return true;
    const modes = descriptors
        .map((name) => (0,external_node_path_namespaceObject.join)(folder, name))
        .filter((path) => orEmpty(() => (0,external_node_fs_namespaceObject.readlinkSync)(path)) === pipe)
        .flatMap((path) => inspect(path)?.mode ?? []);
    return modes.length > 0 && modes.every((mode) => mode & external_node_fs_namespaceObject.constants.S_IWUSR);
}

;// CONCATENATED MODULE: ./src/sandbox/system.ts

/** Only folders that root alone can write. On a hosted runner, anyone can plant a program in /usr/local/bin. */
const SYSTEM_ENV = { PATH: '/usr/sbin:/usr/bin:/sbin:/bin', LC_ALL: 'C' };
/** Runs a system program, and gives its output. Not in the current folder, which the command may have locked. */
function system(program, args) {
    const options = { cwd: '/', env: SYSTEM_ENV, encoding: 'buffer', maxBuffer: Infinity };
    return new Promise((resolve, reject) => {
        (0,external_node_child_process_namespaceObject.execFile)(program, args, options, (error, stdout, stderr) => error ? reject(new Error(`${program} failed: ${stderr.toString().trim() || error.code}`)) : resolve(stdout));
    });
}
function find(paths, expression) {
    return system('find', [...paths, '-ignore_readdir_race', ...expression.split(' ')]);
}

;// CONCATENATED MODULE: ./src/sandbox/launch.ts









const FORWARDED_SIGNALS = ['SIGHUP', 'SIGINT', 'SIGQUIT', 'SIGTERM', 'SIGUSR1', 'SIGUSR2'];
const PARENT_CHECK_MS = 200;
const NAMESPACES = ['--mount', '--pid', '--ipc', '--fork', '--kill-child'];
const NO_PRIVILEGES = ['--no-new-privs', '--bounding-set=-all', '--inh-caps=-all', '--ambient-caps=-all'];
function routes(uid, gid) {
    const asUser = ['unshare', `--map-user=${uid}`, `--map-group=${gid}`, '--keep-caps'];
    const privileged = {
        owner: uid,
        drop: ['setpriv', `--reuid=${uid}`, `--regid=${gid}`, '--clear-groups', ...NO_PRIVILEGES],
    };
    const asRoot = ['/usr/bin/unshare', ...NAMESPACES];
    return [
        {
            name: 'a user namespace',
            enter: ['/usr/bin/setpriv', '--pdeathsig=KILL', '/usr/bin/unshare', '--map-root-user', ...NAMESPACES],
            owner: 0,
            drop: [...asUser, 'setpriv', ...NO_PRIVILEGES],
        },
        uid === 0
            ? { name: "root's own rights", enter: ['/usr/bin/setpriv', '--pdeathsig=KILL', ...asRoot], ...privileged }
            : { name: 'sudo', enter: ['/usr/bin/sudo', '-n', ...asRoot], ...privileged },
    ];
}
/** Runs the init script. It gives the command's exit status, or why the command was never started. */
function attempt(route, initArguments, stop) {
    const [program = '', ...args] = [...route.enter, '/bin/bash', '--norc', ...initArguments, ...route.drop];
    // A session of its own has no terminal to type into, and makes sudo pass the pipes on as they are.
    const child = (0,external_node_child_process_namespaceObject.spawn)(program, args, { env: SYSTEM_ENV, detached: true, stdio: ['inherit', 'pipe', 'pipe'] });
    let entered = false;
    let complaint = '';
    child.stdout.on('data', (text) => (entered ||= text.includes('entered\n')));
    child.stderr.on('data', (text) => (complaint += text.toString()));
    child.on('error', (error) => (complaint ||= error.message));
    // sudo takes no signal from us. There, the command cannot stop the init script from passing one on.
    stop.addEventListener('abort', () => route.name !== 'sudo' && child.kill('SIGKILL'));
    return new Promise((resolve) => {
        child.on('close', (code, signal) => {
            resolve(entered ? (code ?? 128 + external_node_os_namespaceObject.constants.signals[signal ?? 'SIGKILL']) : complaint.trim().replace(/\s+/g, ' '));
        });
    });
}
/** Copies a named pipe to stdout or stderr. The function that it gives waits for the rest of the output. */
function relay(pipe, descriptor, useFolder) {
    const source = new external_node_net_namespaceObject.Socket({ fd: (0,external_node_fs_namespaceObject.openSync)(pipe, external_node_fs_namespaceObject.constants.O_RDONLY | external_node_fs_namespaceObject.constants.O_NONBLOCK), writable: false });
    const heldOpen = (0,external_node_fs_namespaceObject.openSync)(pipe, external_node_fs_namespaceObject.constants.O_WRONLY);
    const destination = descriptor === 1 ? process.stdout : process.stderr;
    const copied = isStepLog(descriptor, useFolder)
        ? (0,promises_namespaceObject.pipeline)(source, defuseStream(), destination, { end: false })
        : (0,promises_namespaceObject.pipeline)(source, destination, { end: false });
    // When the reader has gone, the source closes, and the command gets its own SIGPIPE.
    const failure = copied.catch((error) => (error.code === 'EPIPE' ? undefined : error));
    return async () => {
        (0,external_node_fs_namespaceObject.closeSync)(heldOpen);
        const error = await failure;
        if (error)
            throw error;
        await new Promise((flushed) => destination.write('', flushed));
    };
}
/** Runs `start` in the view that `folder` describes. There is no route that runs it anywhere else. */
async function launch(folder, start, useFolder) {
    const path = (name) => (0,external_node_path_namespaceObject.join)(folder, name);
    (0,external_node_fs_namespaceObject.writeFileSync)(path('init.sh'), INIT_SCRIPT);
    await system('mkfifo', ['-m', '600', ...['start', 'signals', 'stdout', 'stderr'].map(path)]);
    // One pipe for both keeps their order, and lets no workflow command be split between them.
    const [out, err] = [(0,external_node_fs_namespaceObject.fstatSync)(1), (0,external_node_fs_namespaceObject.fstatSync)(2)];
    const isMerged = out.dev === err.dev && out.ino === err.ino;
    const relays = [relay(path('stdout'), 1, useFolder), ...(isMerged ? [] : [relay(path('stderr'), 2, useFolder)])];
    new external_node_net_namespaceObject.Socket({ fd: (0,external_node_fs_namespaceObject.openSync)(path('start'), 'r+'), readable: false }).write(start);
    const signals = (0,external_node_fs_namespaceObject.openSync)(path('signals'), 'r+');
    const forwarded = new Set();
    const stop = new AbortController();
    const forward = (signal) => {
        forwarded.add(signal);
        (0,external_node_fs_namespaceObject.writeSync)(signals, `${signal}\n`);
    };
    const kill = () => {
        if (!stop.signal.aborted)
            forward('SIGKILL');
        stop.abort();
    };
    for (const signal of FORWARDED_SIGNALS) {
        // The runner cancels with SIGINT, SIGTERM and then SIGKILL, after which nothing could be tidied up.
        process.on(signal, () => (signal === 'SIGTERM' && forwarded.has('SIGINT') ? kill() : forward(signal)));
    }
    // On a timeout the runner kills only the step's shell. The command must not run on into later steps.
    const parent = process.ppid;
    const parentCheck = setInterval(() => process.ppid === parent || kill(), PARENT_CHECK_MS);
    const refusals = [];
    for (const route of routes(process.getuid?.() ?? 0, process.getgid?.() ?? 0)) {
        if (stop.signal.aborted)
            break;
        const settings = [folder, String(route.owner), isMerged ? 'stdout' : 'stderr', String(Buffer.byteLength(start))];
        const status = await attempt(route, [path('init.sh'), ...settings], stop.signal);
        if (typeof status === 'string') {
            refusals.push(`\n  with ${route.name}: ${status}`);
            continue;
        }
        clearInterval(parentCheck);
        await Promise.all(relays.map((drain) => drain()));
        return {
            status,
            signal: FORWARDED_SIGNALS.find((name) => forwarded.has(name) && status === 128 + external_node_os_namespaceObject.constants.signals[name]),
        };
    }
    throw new Error(`cannot confine the command here, so it was not run.${refusals.join('')}\n` +
        'It needs util-linux, and either user namespaces or sudo without a password. A container job usually has neither.');
}

;// CONCATENATED MODULE: ./src/sandbox/mount-points.ts





/**
 * A mount needs a real folder to lie on, so a launch may have to make one in the workspace, or move a link away.
 * Removing that folder would lift the mount in every other sandbox, so the last one to end undoes all changes.
 */
class MountPoints {
    folder;
    journal;
    lock;
    constructor(runnerTemp) {
        this.folder = (0,external_node_path_namespaceObject.join)(runnerTemp, 'context-sandbox-changes');
        this.journal = (0,external_node_path_namespaceObject.join)(this.folder, 'journal.jsonl');
        external_node_fs_namespaceObject.mkdirSync(this.folder, { recursive: true, mode: 0o700 });
        this.lock = external_node_fs_namespaceObject.openSync(this.folder, 'r');
        if (!this.flock('--shared'))
            throw new Error('flock failed. The sandbox needs util-linux.');
    }
    needFolder(path) {
        const stats = inspect(path);
        if (stats?.isDirectory())
            return;
        if (stats)
            this.moveAside(path);
        this.record({ path });
        external_node_fs_namespaceObject.mkdirSync(path, { recursive: true });
    }
    moveAside(path) {
        const aside = (0,external_node_path_namespaceObject.join)(external_node_fs_namespaceObject.mkdtempSync((0,external_node_path_namespaceObject.join)(this.folder, 'aside-')), 'entry');
        this.record({ path, aside });
        external_node_fs_namespaceObject.renameSync(path, aside);
    }
    release() {
        if (!inspect(this.journal) || !this.flock('--exclusive', '--nonblock') || !inspect(this.journal))
            return;
        const lines = external_node_fs_namespaceObject.readFileSync(this.journal, 'utf8').trimEnd().split('\n');
        external_node_fs_namespaceObject.rmSync(this.journal);
        for (const { path, aside } of lines.reverse().map((line) => JSON.parse(line))) {
            if (trace((0,external_node_path_namespaceObject.dirname)(path))?.real !== (0,external_node_path_namespaceObject.dirname)(path))
                continue;
            openFolder((0,external_node_path_namespaceObject.dirname)(path));
            if (aside && inspect(aside)) {
                external_node_fs_namespaceObject.rmSync(path, { recursive: true, force: true });
                external_node_fs_namespaceObject.renameSync(aside, path);
            }
            else if (!aside && inspect(path)?.isDirectory() && external_node_fs_namespaceObject.readdirSync(path).length === 0)
                external_node_fs_namespaceObject.rmdirSync(path);
        }
    }
    record(change) {
        external_node_fs_namespaceObject.appendFileSync(this.journal, `${JSON.stringify(change)}\n`);
    }
    /** The lock belongs to the descriptor, so it lasts until this process ends, however it ends. */
    flock(...flags) {
        return (0,external_node_child_process_namespaceObject.spawnSync)('flock', [...flags, '0'], { env: SYSTEM_ENV, stdio: [this.lock, 'ignore', 'ignore'] }).status === 0;
    }
}

;// CONCATENATED MODULE: ./src/sandbox/mounts.ts




/** A set of layers, by path. */
class View {
    layers;
    constructor(layers) {
        this.layers = new Map(layers.map((layer) => [layer.path, layer]));
    }
    /** The nearest layer above a path. */
    above(path) {
        return this.layers.get(ancestors(path).find((folder) => this.layers.has(folder)) ?? '');
    }
    /** The layer through which the machine's own file at this path shows, if it does. */
    showing(path) {
        const layer = this.layers.get(path) ?? this.above(path);
        return layer?.kind === 'host' ? layer : undefined;
    }
    coverIfShown(file) {
        if (this.showing(file))
            this.layers.set(file, replacedFile(file));
    }
}
/** The machine's mount points, with their options. */
function hostMounts() {
    const unescape = (field) => field.replace(/\\([0-7]{3})/g, (_, octal) => String.fromCharCode(parseInt(octal, 8)));
    const rows = (0,external_node_fs_namespaceObject.readFileSync)('/proc/self/mountinfo', 'utf8').trimEnd().split('\n');
    return new Map(rows.map((row) => row.split(' ')).map((row) => [unescape(row[4] ?? ''), (row[5] ?? '').split(',')]));
}
function fstabLine(...fields) {
    const escape = (char) => `\\${char.charCodeAt(0).toString(8).padStart(3, '0')}`;
    return `${fields.map((field) => field.replace(/[\t-\r \\]/g, escape)).join(' ')} 0 0\n`;
}
function isFolder({ kind, path }) {
    return kind === 'empty' || kind === 'kernel' || (kind === 'host' && inspect(path)?.isDirectory() === true);
}
/** Adds the mounts that the listed layers imply, and drops those that would change nothing. */
function complete(view, mountPoints) {
    for (const layer of [...view.layers.values()]) {
        const parent = view.above(layer.path);
        if (parent?.kind !== 'host')
            continue;
        const isShownAlready = layer.kind === 'link' || (layer.kind === 'host' && !layer.writable && !parent.writable);
        if (isShownAlready)
            view.layers.delete(layer.path);
    }
    const remount = (path) => {
        const shown = view.showing(path);
        if (shown)
            view.layers.set(path, { ...shown, path });
    };
    // A mount point cannot be renamed. Otherwise a protected path could be moved away with its parent and made anew.
    for (const { path } of [...view.layers.values()]) {
        for (const folder of ancestors(path))
            if (view.showing(folder)?.writable)
                remount(folder);
    }
    // A read-only bind mount leaves the mounts below it writable.
    for (const path of mountPoints.filter((path) => view.showing(path) && inspect(path))) {
        if (inspect(path)?.isSocket())
            view.coverIfShown(path);
        else
            remount(path);
    }
    return [...view.layers.values()].sort((a, b) => a.path.length - b.path.length);
}
/**
 * Writes into `launch` what the init script needs to build the view: `skeleton`, the content of the sandbox's own
 * folders and files, and two mount tables.
 */
function writeMounts(view, launch) {
    const mounts = hostMounts();
    const layers = complete(view, [...mounts.keys()]);
    const numbers = new Map(layers.map((layer, number) => [layer, String(number)]));
    const backing = (area, layer) => (0,external_node_path_namespaceObject.join)(launch, area, numbers.get(layer) ?? '');
    const tables = { outer: '', inner: '' };
    for (const folder of ['skeleton', 'store', 'root'])
        (0,external_node_fs_namespaceObject.mkdirSync)((0,external_node_path_namespaceObject.join)(launch, folder));
    for (const layer of layers) {
        const { path } = layer;
        const parent = view.above(path);
        const target = (0,external_node_path_namespaceObject.join)(launch, 'root', path);
        const access = 'writable' in layer && layer.writable ? 'nosuid' : 'ro,nosuid';
        if (parent?.kind === 'empty') {
            const place = (0,external_node_path_namespaceObject.join)(backing('skeleton', parent), (0,external_node_path_namespaceObject.relative)(parent.path, path));
            (0,external_node_fs_namespaceObject.mkdirSync)((0,external_node_path_namespaceObject.dirname)(place), { recursive: true });
            if (layer.kind === 'link')
                (0,external_node_fs_namespaceObject.symlinkSync)(layer.target, place);
            else if (isFolder(layer))
                (0,external_node_fs_namespaceObject.mkdirSync)(place);
            else
                (0,external_node_fs_namespaceObject.writeFileSync)(place, '');
        }
        if (layer.kind === 'kernel')
            tables.outer += fstabLine(layer.type, target, layer.type, layer.options);
        if (layer.kind === 'empty' || layer.kind === 'file') {
            if (layer.kind === 'empty')
                (0,external_node_fs_namespaceObject.mkdirSync)(backing('skeleton', layer));
            else
                (0,external_node_fs_namespaceObject.writeFileSync)(backing('skeleton', layer), layer.text);
            tables.outer += fstabLine(backing('store', layer), target, 'none', `bind,${access},nodev`);
        }
        if (layer.kind === 'host' || layer.kind === 'device') {
            // A user namespace may not clear the flags that a mount came with.
            const inherited = mounts.get([path, ...ancestors(path)].find((point) => mounts.has(point)) ?? '') ?? [];
            const kept = inherited.filter((option) => option === 'ro' || option === 'noexec');
            const options = ['rbind', access, ...(layer.kind === 'host' ? ['nodev'] : []), ...kept].join(',');
            // Another sandbox may be changing the workspace. Once the machine's root is gone, no link can lead out to it.
            if (parent?.kind === 'host' && !mounts.has(path))
                tables.inner += fstabLine(path, path, 'none', options);
            else
                tables.outer += fstabLine(path, target, 'none', options);
        }
    }
    for (const [name, table] of Object.entries(tables))
        (0,external_node_fs_namespaceObject.writeFileSync)((0,external_node_path_namespaceObject.join)(launch, `${name}.fstab`), table);
}

;// CONCATENATED MODULE: ./src/sandbox/survey.ts
// Searches the workspace for what needs a cover. In a large one this is most of a launch, so every core takes a share.





const SEARCH = '( -name .git -o -type s -o -type p -o -type d ( ! -readable -o ! -executable ) ) -prune -print0';
const MAX_OPENED_FOLDERS = 32;
const MAX_SEARCHES = 8;
/** With less to do, a search takes longer to start than to run. */
const MIN_PARTS_PER_SEARCH = 16;
/** Well within the 2 MiB that a command line may have. */
const MAX_PART_BYTES = 1024 * 1024;
/** With one more name, a path must stay under the kernel's 4,096 bytes. */
const MAX_FOLDER_BYTES = 2048;
/** What stands for a folder in a search: its entries, less plain files. Nothing when `find` must judge it whole. */
function partsOf(folder) {
    if ((0,external_node_path_namespaceObject.basename)(folder) === '.git' || !inspect(folder)?.isDirectory())
        return undefined;
    if (Buffer.byteLength(folder) > MAX_FOLDER_BYTES)
        return undefined;
    try {
        (0,external_node_fs_namespaceObject.accessSync)(folder, external_node_fs_namespaceObject.constants.X_OK);
        const entries = (0,external_node_fs_namespaceObject.readdirSync)(folder, { withFileTypes: true });
        const names = entries.filter((entry) => !entry.isFile() || entry.name === '.git').map(({ name }) => name);
        // A name that is not UTF-8 cannot be an argument.
        return names.some((name) => name.includes('\ufffd')) ? undefined : names.map((name) => `${folder}/${name}`);
    }
    catch {
        return undefined;
    }
}
/** Paths whose searches together equal that of the folders. */
function divide(folders) {
    const whole = [];
    let waiting = folders;
    let bytes = 0;
    for (let opened = 0; opened < MAX_OPENED_FOLDERS; opened++) {
        const [folder, ...rest] = waiting;
        if (folder === undefined)
            break;
        const parts = partsOf(folder);
        bytes += Buffer.byteLength(parts?.join(' ') ?? '');
        if (bytes > MAX_PART_BYTES)
            break;
        if (!parts)
            whole.push(folder);
        waiting = rest.concat(parts ?? []);
    }
    return whole.concat(waiting);
}
/** Every `.git`, socket, named pipe and unreadable folder. Paths are bytes, since a name need not be UTF-8. */
async function survey(folders) {
    const parts = divide(folders);
    const searches = Math.min((0,external_node_os_namespaceObject.availableParallelism)(), MAX_SEARCHES, Math.ceil(parts.length / MIN_PARTS_PER_SEARCH));
    const shares = Array.from({ length: searches }, (_, search) => parts.filter((_, at) => at % searches === search));
    const found = Buffer.concat(await Promise.all(shares.map((share) => find(share, SEARCH)))).toString('latin1');
    return found.split('\0').flatMap((path) => (path ? [Buffer.from(path, 'latin1')] : []));
}

;// CONCATENATED MODULE: ./src/sandbox/tidy.ts
// Removes what the command left for a later step to trip over. Whatever it locked or hid must not stop this.






/** Leaves only files and folders, since a later step that reads or uploads the results would follow a link. */
async function removeLinks(results) {
    await find([results], '-type d ! -perm -700 -execdir chmod u+rwx {} ;');
    await find([results], '! -type f ! -type d -delete');
}
/** Moves out each `.git` that the command made, since a later `git status` would run what its config names. */
async function removeNewRepositories(use, before, say) {
    const seen = new Set(before.map((path) => path.toString('latin1')));
    let failure;
    for (let searchAgain = true; searchAgain;) {
        searchAgain = false;
        for (const path of await survey(workFolders(use))) {
            const name = path.toString('latin1');
            if (seen.has(name))
                continue;
            seen.add(name);
            try {
                if ((0,external_node_path_namespaceObject.basename)(name) === '.git')
                    say(moveOut(path, use.runnerTemp));
                else if (openFolder(path))
                    searchAgain = true;
            }
            catch (error) {
                failure = error;
            }
        }
    }
    if (failure)
        throw failure;
}
function moveOut(dotGit, runnerTemp) {
    const aside = (0,external_node_path_namespaceObject.join)((0,external_node_fs_namespaceObject.mkdtempSync)((0,external_node_path_namespaceObject.join)(runnerTemp, 'context-sandbox-git-')), 'git');
    for (const folder of [dotGit.subarray(0, -'/.git'.length), dotGit])
        openFolder(folder);
    (0,external_node_fs_namespaceObject.renameSync)(dotGit, aside);
    return `moved ${JSON.stringify(String(dotGit))}, which the command made, to ${aside}`;
}

;// CONCATENATED MODULE: ./src/sandbox/programs.ts






const SYSTEM_FOLDERS = ['/usr', '/etc', '/opt', '/bin', '/sbin', '/lib', '/lib32', '/lib64', '/nix/store'];
const SYSTEM_FILES = ['/etc/resolv.conf', '/sys/devices/system/cpu'];
const PATH_VARIABLES = ['RUNNER_TOOL_CACHE', 'NODE_EXTRA_CA_CERTS', 'SSL_CERT_FILE', 'SSL_CERT_DIR', 'CURL_CA_BUNDLE'];
/** What programs need from beside their folder. Never the whole parent: `~/.cargo` also holds a login. */
const COMPANIONS = new Map([
    ['bin', ['lib', 'lib64', 'libexec', 'include', 'share', 'pyvenv.cfg']],
    ['shims', ['libexec', 'plugins', 'installs', 'versions', 'version']],
]);
/** Folders of a home, by their path from it, where programs keep their logins. */
const LOGIN_FOLDER = /^(\.[^./][^/]*|\.config\/[^/]+|\.local\/(share|state))$/;
/** The machine's system folders and every program on PATH, read-only. */
function programLayers({ command, env, homes, concealed, untrusted }) {
    const layers = [];
    const shown = new Set();
    const isSystem = (path) => SYSTEM_FOLDERS.some((folder) => isInside(path, folder) && !concealed.some((part) => isInside(part, folder) && isInside(path, part)));
    const holdsSecrets = (folder) => concealed.some((path) => isInside(path, folder)) || homes.some((home) => LOGIN_FOLDER.test((0,external_node_path_namespaceObject.relative)(home, folder)));
    /** Gives the real path, when this call is the first to show it. */
    function show(path, refused = holdsSecrets) {
        const traced = (0,external_node_path_namespaceObject.isAbsolute)(path) ? trace(path, untrusted) : undefined;
        if (!traced || isInsideAny(traced.real, untrusted) || (traced.isFolder && refused(traced.real)))
            return undefined;
        layers.push(...traced.links);
        if (shown.has(traced.real))
            return undefined;
        shown.add(traced.real);
        layers.push(readOnly(traced.real));
        return traced.real;
    }
    function showProgramFolder(path) {
        const folder = show(path);
        if (!folder || isSystem(folder) || !inspect(folder)?.isDirectory())
            return;
        const packages = /^.*?\/node_modules(?=\/|$)/.exec(folder);
        if (packages)
            show(packages[0]);
        for (const name of COMPANIONS.get((0,external_node_path_namespaceObject.basename)(folder)) ?? [])
            show((0,external_node_path_namespaceObject.join)((0,external_node_path_namespaceObject.dirname)(folder), name));
        if (!/^(\.?bin|shims)$/.test((0,external_node_path_namespaceObject.basename)(folder)) && !searchPath.includes(path))
            return;
        for (const entry of (0,external_node_fs_namespaceObject.readdirSync)(folder, { withFileTypes: true })) {
            if (entry.isSymbolicLink())
                showProgram((0,external_node_path_namespaceObject.join)(folder, entry.name));
        }
    }
    function showProgram(path) {
        const file = show(path, () => true);
        if (file)
            showProgramFolder((0,external_node_path_namespaceObject.dirname)(file));
    }
    const searchPath = (env.PATH ?? '').split(':').filter((folder) => !inspect(usePaths((0,external_node_path_namespaceObject.dirname)(folder)).record));
    const variables = PATH_VARIABLES.flatMap((name) => env[name] ?? []);
    for (const path of [...SYSTEM_FOLDERS, ...SYSTEM_FILES])
        show(path, () => false);
    for (const path of [...variables, ...homes.map((home) => (0,external_node_path_namespaceObject.join)(home, '.rustup/toolchains'))])
        show(path);
    for (const home of homes)
        show((0,external_node_path_namespaceObject.join)(home, '.rustup/settings.toml'));
    searchPath.forEach(showProgramFolder);
    showProgram(process.execPath);
    const candidates = command.includes('/') ? [(0,external_node_path_namespaceObject.resolve)(command)] : searchPath.map((folder) => (0,external_node_path_namespaceObject.join)(folder, command));
    candidates.forEach(showProgram);
    return layers;
}

;// CONCATENATED MODULE: ./src/sandbox/view.ts







const TEMP_FOLDERS = ['/tmp', '/var/tmp', '/dev/shm'];
/** Where hosted images keep the programs that provision the runner. */
const PROVISIONER_FOLDERS = ['/opt/hca', '/opt/runner'];
/** Parts of /proc that uid 0 can write to without any capability. */
const KERNEL_SETTINGS = ['/proc/sys', '/proc/sysrq-trigger', '/proc/irq', '/proc/bus', '/proc/fs', '/proc/acpi'];
const KERNEL_LAYERS = [
    { kind: 'kernel', path: '/proc', type: 'proc', options: 'nosuid,nodev,noexec' },
    { kind: 'kernel', path: '/dev/pts', type: 'devpts', options: 'nosuid,noexec,newinstance,ptmxmode=0666' },
    ...['null', 'zero', 'full', 'random', 'urandom', 'tty'].map((name) => ({
        kind: 'device',
        path: `/dev/${name}`,
    })),
    ...['stdin', 'stdout', 'stderr'].map((name, descriptor) => layer_link(`/dev/${name}`, `/proc/self/fd/${descriptor}`)),
    layer_link('/dev/fd', '/proc/self/fd'),
    layer_link('/dev/ptmx', 'pts/ptmx'),
];
/** The runner's installation, which holds its registration key, and the folder of its jobs. */
function view_runnerFolders(runnerTemp) {
    const above = [...ancestors(process.execPath), ...ancestors(runnerTemp)];
    const installed = above.filter((folder) => ['.runner', '.credentials'].some((name) => inspect((0,external_node_path_namespaceObject.join)(folder, name))));
    const jobs = (0,external_node_path_namespaceObject.basename)(runnerTemp) === '_temp' ? [(0,external_node_path_namespaceObject.dirname)(runnerTemp)] : [];
    return [...installed, ...jobs, ...PROVISIONER_FOLDERS.filter(inspect)].filter((folder) => folder !== '/');
}
/** The socket files that processes have bound. A read-only mount does not stop a connection to one. */
function boundSockets() {
    const paths = (0,external_node_fs_namespaceObject.readFileSync)('/proc/net/unix', 'utf8').match(/(?<=\d )\/.*/g) ?? [];
    return [...new Set(paths)].flatMap((path) => trace(path)?.real ?? []).filter((path) => inspect(path)?.isSocket());
}
/** The machine as the command sees it, apart from the workspace. What is not listed here does not exist for it. */
function machineLayers(use, results, command, realHomes) {
    const { env } = process;
    const named = (paths) => paths.flatMap((path) => (path && (0,external_node_path_namespaceObject.isAbsolute)(path) ? (trace(path) ?? []) : [])).filter(({ real }) => real !== '/');
    const homes = named(realHomes).map(({ real }) => real);
    const runner = view_runnerFolders(use.runnerTemp);
    const scratch = [...TEMP_FOLDERS, ...homes, use.runnerTemp];
    const untrusted = [...workFolders(use), results];
    const concealed = [...runner, ...scratch, use.folder, use.workspace, '/run', '/var/lib'];
    return [
        hiddenFolder('/'),
        ...KERNEL_LAYERS,
        ...(process.getuid?.() === 0 ? KERNEL_SETTINGS.filter(inspect).map(readOnly) : []),
        ...programLayers({ command, env, homes, concealed, untrusted }),
        ...named([...realHomes, env.GITHUB_WORKSPACE, env.RUNNER_TEMP]).flatMap(({ links }) => links),
        ...runner.map(hiddenFolder),
        ...scratch.map(scratchFolder),
        ...[usePaths(use.folder).connection].filter(inspect).map(readOnly),
        { kind: 'host', path: results, writable: true },
    ];
}

;// CONCATENATED MODULE: ./src/sandbox/run.ts
















const USAGE = 'Usage: context-sandbox COMMAND [ARGUMENT...]';
/** The status with which `env` and `timeout` report a failure of their own. */
const OWN_FAILURE = 125;
function say(message) {
    process.stderr.write(defuse(`context-sandbox: ${message}\n`));
}
/** Of the uses on PATH, the one whose working directory is nearest above `cwd`. The command's own use wins a tie. */
function chooseUse(own, cwd) {
    const folders = (process.env.PATH ?? '').split(':').map(external_node_path_namespaceObject.dirname);
    const others = folders.filter((folder) => (0,external_node_path_namespaceObject.dirname)(folder) === own.runnerTemp && inspect(usePaths(folder).record));
    const uses = [own, ...others.map(readUseRecord)].filter((use) => isInside(cwd, use.workingDirectory));
    return uses.sort((a, b) => b.workingDirectory.length - a.workingDirectory.length)[0] ?? own;
}
/** `$HOME`, and the account's home when a step has pointed `$HOME` elsewhere. */
function realHomes() {
    const accounts = (0,external_node_fs_namespaceObject.readFileSync)('/etc/passwd', 'utf8').split('\n');
    const account = accounts.map((line) => line.split(':')).find((fields) => fields[2] === String(process.getuid?.()));
    return [process.env.HOME, account?.[5]].flatMap((home) => home ?? []);
}
async function confine(own, command) {
    const cwd = process.cwd();
    const use = chooseUse(own, cwd);
    const { results } = usePaths(own.folder);
    const { HOME = '' } = process.env;
    const hasHome = HOME.startsWith('/') && (trace(HOME)?.real ?? '/') !== '/';
    const home = hasHome ? HOME : '/home/sandbox';
    const mountPoints = new MountPoints(use.runnerTemp);
    const folder = (0,external_node_fs_namespaceObject.mkdtempSync)((0,external_node_path_namespaceObject.join)(use.folder, 'sandbox-'));
    let surveyed;
    try {
        const agentConfig = agentConfigLayers(use, cwd, mountPoints);
        // The search runs in other processes, while this one looks over the machine.
        const searching = survey(workFolders(use));
        const [machine, sockets] = [machineLayers(use, results, command[0] ?? '', realHomes()), boundSockets()];
        surveyed = await searching;
        const view = new View([
            ...(hasHome ? [] : [scratchFolder(home)]),
            ...agentConfig,
            ...workLayers(use, surveyed),
            ...machine,
        ]);
        if (!view.showing(cwd))
            throw new Error(`the sandbox does not show ${cwd}. Run it in the workspace.`);
        for (const socket of sockets)
            view.coverIfShown(socket);
        writeMounts(view, folder);
        const env = { ...process.env, HOME: home, TMPDIR: '/tmp', CONTEXT_RESULTS: results };
        return await launch(folder, startScript(command, env, cwd), own.folder);
    }
    finally {
        const tidying = [removeLinks(results)];
        if (surveyed && use.permissions.includes('write'))
            tidying.push(removeNewRepositories(use, surveyed, say));
        // The command can make one of these fail, which must not cut the other short.
        await Promise.allSettled(tidying);
        mountPoints.release();
        (0,external_node_fs_namespaceObject.rmSync)(folder, { recursive: true, force: true });
        await Promise.all(tidying);
    }
}
/** `context-sandbox COMMAND…`. It ends this process as the command ended. */
async function runSandbox(useFolder, args) {
    const command = args[0] === '--' ? args.slice(1) : args;
    if (args[0] === '--help' || args[0] === '-h') {
        console.log(USAGE);
        process.exit(0);
    }
    try {
        if (!command[0] || command[0].startsWith('-'))
            throw new Error(`name a command. It takes no options.\n${USAGE}`);
        if (process.platform !== 'linux') {
            throw new Error(`cannot confine a command on ${process.platform}, so it was not run. Use a Linux runner.`);
        }
        const { status, signal } = await confine(readUseRecord(useFolder), command);
        if (signal)
            process.removeAllListeners(signal).kill(process.pid, signal);
        process.exit(status);
    }
    catch (error) {
        say(error instanceof Error ? error.message : String(error));
        process.exit(OWN_FAILURE);
    }
}


/***/ })

/******/ });
/************************************************************************/
/******/ // The module cache
/******/ var __webpack_module_cache__ = {};
/******/ 
/******/ // The require function
/******/ function __nccwpck_require__(moduleId) {
/******/ 	// Check if module is in cache
/******/ 	var cachedModule = __webpack_module_cache__[moduleId];
/******/ 	if (cachedModule !== undefined) {
/******/ 		return cachedModule.exports;
/******/ 	}
/******/ 	// Create a new module (and put it into the cache)
/******/ 	var module = __webpack_module_cache__[moduleId] = {
/******/ 		// no module.id needed
/******/ 		// no module.loaded needed
/******/ 		exports: {}
/******/ 	};
/******/ 
/******/ 	// Execute the module function
/******/ 	var threw = true;
/******/ 	try {
/******/ 		__webpack_modules__[moduleId](module, module.exports, __nccwpck_require__);
/******/ 		threw = false;
/******/ 	} finally {
/******/ 		if(threw) delete __webpack_module_cache__[moduleId];
/******/ 	}
/******/ 
/******/ 	// Return the exports of the module
/******/ 	return module.exports;
/******/ }
/******/ 
/************************************************************************/
/******/ /* webpack/runtime/asset-relocator-loader */
/******/ if (typeof __nccwpck_require__ !== 'undefined') __nccwpck_require__.ab = decodeURIComponent(new URL('.', import.meta.url).pathname).slice(import.meta.url.match(/^file:\/\/\/\w:/) ? 1 : 0, -1) + "/";
/******/ 
/******/ /* webpack/runtime/async module */
/******/ (() => {
/******/ 	var webpackQueues = typeof Symbol === "function" ? Symbol("webpack queues") : "__webpack_queues__";
/******/ 	var webpackExports = typeof Symbol === "function" ? Symbol("webpack exports") : "__webpack_exports__";
/******/ 	var webpackError = typeof Symbol === "function" ? Symbol("webpack error") : "__webpack_error__";
/******/ 	var resolveQueue = (queue) => {
/******/ 		if(queue && queue.d < 1) {
/******/ 			queue.d = 1;
/******/ 			queue.forEach((fn) => (fn.r--));
/******/ 			queue.forEach((fn) => (fn.r-- ? fn.r++ : fn()));
/******/ 		}
/******/ 	}
/******/ 	var wrapDeps = (deps) => (deps.map((dep) => {
/******/ 		if(dep !== null && typeof dep === "object") {
/******/ 			if(dep[webpackQueues]) return dep;
/******/ 			if(dep.then) {
/******/ 				var queue = [];
/******/ 				queue.d = 0;
/******/ 				dep.then((r) => {
/******/ 					obj[webpackExports] = r;
/******/ 					resolveQueue(queue);
/******/ 				}, (e) => {
/******/ 					obj[webpackError] = e;
/******/ 					resolveQueue(queue);
/******/ 				});
/******/ 				var obj = {};
/******/ 				obj[webpackQueues] = (fn) => (fn(queue));
/******/ 				return obj;
/******/ 			}
/******/ 		}
/******/ 		var ret = {};
/******/ 		ret[webpackQueues] = x => {};
/******/ 		ret[webpackExports] = dep;
/******/ 		return ret;
/******/ 	}));
/******/ 	__nccwpck_require__.a = (module, body, hasAwait) => {
/******/ 		var queue;
/******/ 		hasAwait && ((queue = []).d = -1);
/******/ 		var depQueues = new Set();
/******/ 		var exports = module.exports;
/******/ 		var currentDeps;
/******/ 		var outerResolve;
/******/ 		var reject;
/******/ 		var promise = new Promise((resolve, rej) => {
/******/ 			reject = rej;
/******/ 			outerResolve = resolve;
/******/ 		});
/******/ 		promise[webpackExports] = exports;
/******/ 		promise[webpackQueues] = (fn) => (queue && fn(queue), depQueues.forEach(fn), promise["catch"](x => {}));
/******/ 		module.exports = promise;
/******/ 		body((deps) => {
/******/ 			currentDeps = wrapDeps(deps);
/******/ 			var fn;
/******/ 			var getResult = () => (currentDeps.map((d) => {
/******/ 				if(d[webpackError]) throw d[webpackError];
/******/ 				return d[webpackExports];
/******/ 			}))
/******/ 			var promise = new Promise((resolve) => {
/******/ 				fn = () => (resolve(getResult));
/******/ 				fn.r = 0;
/******/ 				var fnQueue = (q) => (q !== queue && !depQueues.has(q) && (depQueues.add(q), q && !q.d && (fn.r++, q.push(fn))));
/******/ 				currentDeps.map((dep) => (dep[webpackQueues](fnQueue)));
/******/ 			});
/******/ 			return fn.r ? promise : getResult();
/******/ 		}, (err) => ((err ? reject(promise[webpackError] = err) : outerResolve(exports)), resolveQueue(queue)));
/******/ 		queue && queue.d < 0 && (queue.d = 0);
/******/ 	};
/******/ })();
/******/ 
/******/ /* webpack/runtime/define property getters */
/******/ (() => {
/******/ 	// define getter functions for harmony exports
/******/ 	__nccwpck_require__.d = (exports, definition) => {
/******/ 		for(var key in definition) {
/******/ 			if(__nccwpck_require__.o(definition, key) && !__nccwpck_require__.o(exports, key)) {
/******/ 				Object.defineProperty(exports, key, { enumerable: true, get: definition[key] });
/******/ 			}
/******/ 		}
/******/ 	};
/******/ })();
/******/ 
/******/ /* webpack/runtime/hasOwnProperty shorthand */
/******/ (() => {
/******/ 	__nccwpck_require__.o = (obj, prop) => (Object.prototype.hasOwnProperty.call(obj, prop))
/******/ })();
/******/ 
/************************************************************************/
/******/ 
/******/ // startup
/******/ // Load entry module and return exports
/******/ // This entry module used 'module' so it can't be inlined
/******/ var __webpack_exports__ = __nccwpck_require__(67);
/******/ __webpack_exports__ = await __webpack_exports__;
/******/ 
