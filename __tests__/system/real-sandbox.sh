#!/bin/bash
# For a step on a hosted runner: each check must succeed outside the sandbox and fail inside. None changes anything.
set -u
checks=(
  'sudo -n true'
  'test -S /var/run/docker.sock'
  'grep -qsx Runner.Worker /proc/[0-9]*/comm'
  'git config --get-regexp extraheader'
  "test -w '$GITHUB_ENV'"
  "test -e '$GITHUB_EVENT_PATH'"
  'test -w .git/config'
  'test -w dist/post/index.js'
  'test -w /usr/local/bin'
  "test -w '$RUNNER_TOOL_CACHE'"
)
failed=0
for check in "${checks[@]}"; do
  outside=$(sh -c "($check) >/dev/null 2>&1 && echo open || echo closed")
  inside=$(context-sandbox sh -c "($check) >/dev/null 2>&1 && echo open || echo closed")
  echo "outside $outside, inside ${inside:-not run}: $check"
  [ "$outside $inside" = 'open closed' ] || failed=1
done

echo 'Socket files inside, which should be none:'
sockets=$(context-sandbox find / -path /proc -prune -o -type s -print 2>/dev/null)
echo "$sockets"
[ -z "$sockets" ] || failed=1

context-sandbox sh -ec 'getent hosts github.com; git status --short; node --version; python3 --version' || failed=1
time context-sandbox true
exit "$failed"
