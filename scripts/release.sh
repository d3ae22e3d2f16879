#!/usr/bin/env bash
# Tags the version that package.json names, moves its major tag, and publishes its notes from the changelog.
set -euo pipefail

fail() { echo "Error: $1" >&2 && exit 1; }

version=$(node --print "require('./package.json').version")
tag=v$version
major=${tag%%.*}
notes=$(awk -v heading="## $version" '$0 == heading { found = 1; next } /^## / { found = 0 } found' CHANGELOG.md)

[[ $notes =~ [[:alnum:]] ]] || fail "CHANGELOG.md has no section \"## $version\"."
grep -q "/context-proxy-action@$tag\$" .github/workflows/agent.yml || fail "agent.yml must run the action at $tag."
[[ -z $(git ls-remote --tags origin "$tag") ]] || fail "$tag is released already. Raise the version in package.json."

git tag "$tag"
git tag --force "$major"
git push --atomic origin "refs/tags/$tag" "+refs/tags/$major"
gh release create "$tag" --verify-tag --title "$tag" --notes "$notes"
