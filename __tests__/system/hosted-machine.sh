#!/bin/bash
# Runs a command, as root, on a throw-away machine laid out like a hosted runner: a user `runner` with sudo and the
# group `docker`, world-writable tool folders, and loopback as the only network. It is made of namespaces, so no user,
# rule, mount or process outlasts the command. The repository is at /run/stage/repo, which is the working directory.
set -euo pipefail

if [ "$(id -u)" != 0 ]; then exec sudo env "PATH=$PATH" "$0" "$@"; fi
if [ $$ != 1 ]; then
  if ! command -v sudo >/dev/null || ! command -v ip >/dev/null; then
    apt-get update -qq && apt-get install -y -qq sudo iproute2 >/dev/null
  fi
  exec unshare --mount --net --uts --pid --fork --kill-child --mount-proc "$0" "$@"
fi

node_prefix=$(dirname "$(dirname "$(node -p process.execPath)")")
act=$(command -v act || true)
export PATH=/run/stage/node/bin:/run/stage/bin:/usr/sbin:/usr/bin:/sbin:/bin
ip link set lo up
hostname localhost

mount -t tmpfs -o mode=755 run /run
mkdir -p /run/stage/{repo,node,agents,bin,etc,etc-work,root}
mount --rbind . /run/stage/repo
mount --bind "$node_prefix" /run/stage/node
if [ -d .tools/agents ]; then mount --bind .tools/agents /run/stage/agents; fi
if [ -n "$act" ]; then cp "$act" /run/stage/bin/; fi
mount -t overlay -o lowerdir=/etc,upperdir=/run/stage/etc,workdir=/run/stage/etc-work etc /etc
for folder in /home /opt /usr/local/bin /var/log; do mount -t tmpfs -o mode=755 empty "$folder"; done
mount -t tmpfs tmp /tmp
mkdir /opt/hostedtoolcache
chmod 777 /opt /opt/hostedtoolcache /usr/local/bin

sed -i '/^runner:/d' /etc/{passwd,shadow,group,gshadow}
groupadd --force docker
useradd --no-log-init --create-home --groups docker runner
chmod 750 /home/runner
printf 'Defaults use_pty\nDefaults logfile=/var/log/sudo.log\nrunner ALL=(ALL) NOPASSWD:ALL\n' >/etc/sudoers
install -d -o runner -g runner /home/runner/actions-runner{,/externals,/externals/node24}
mount --bind /run/stage/node /home/runner/actions-runner/externals/node24
if [ -e /proc/sys/kernel/apparmor_restrict_unprivileged_userns ]; then
  USER_NAMESPACES=$((1 - $(cat /proc/sys/kernel/apparmor_restrict_unprivileged_userns)))
fi

# The kernel gives no user namespace to a process in a chroot, as on an image that restricts them.
mount --rbind / /run/stage/root

cd /run/stage/repo
env -i PATH="$PATH" HOME=/tmp USER_NAMESPACES="${USER_NAMESPACES:-1}" "$@"
