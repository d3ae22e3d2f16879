import { shellQuote } from '../action/shim.js'

/**
 * Process 1 of the sandbox. It stays privileged, out of the command's reach, and when it ends the kernel ends every
 * other process there. Its arguments: the launch folder, the uid that owns the command's pipes, the pipe for the
 * command's stderr, the size of the start script, and then the programs that drop its privileges.
 */
export const INIT_SCRIPT = `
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
`

/** Variables that hold the runner's tokens, or name files and sockets that the sandbox does not have. */
const RUNNER_VARIABLE =
  /^(ACTIONS_.*|GITHUB_(ENV|OUTPUT|PATH|STATE|STEP_SUMMARY|EVENT_PATH)|SSH_AUTH_SOCK|DBUS_SESSION_BUS_ADDRESS|XDG_RUNTIME_DIR)$/
const SHELL_NAME = /^[A-Za-z_]\w*$/

/**
 * What the unprivileged shell runs. It arrives through a pipe, which keeps the variables and the command off every
 * command line and out of sudo's log. The braces make a script that was cut short a syntax error.
 */
export function startScript(command: string[], env: NodeJS.ProcessEnv, cwd: string): string {
  const exports = Object.entries(env)
    .filter(([name]) => SHELL_NAME.test(name) && !RUNNER_VARIABLE.test(name))
    .filter(([, value]) => !value?.includes('/_runner_file_commands/'))
    .map(([name, value = '']) => `command export ${name}=${shellQuote(value)}`)
  return [
    '{',
    `cd ${shellQuote(cwd)} || exit 125`,
    'unset OLDPWD LC_ALL SHLVL',
    ...exports,
    `exec ${command.map(shellQuote).join(' ')} 3<&-`,
    '}',
  ].join('\n')
}
