#!/usr/bin/env bash
# Installs Sluice outside the checkout as users do, from a tarball and from a git URL, and uses it there.
# The git install sees only what is committed.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
# Swagger UI reports each install to its makers unless told not to.
export SCARF_ANALYTICS=false
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# Nothing of the developer's own set-up may reach the installed copy.
isolated() { env -i PATH="$PATH" HOME="$HOME" "$@"; }

install_in() {
  mkdir "$scratch/$1" && cd "$scratch/$1"
  echo '{"private": true, "type": "module"}' >package.json
  npm install --prefer-offline --no-audit --no-fund --loglevel=error "$2"
}

check_product() {
  install_in "$1" "$2"
  isolated timeout 300 node_modules/.bin/sluice demo --json >demo.json 2>demo.log || { cat demo.log && false; }
  isolated timeout 120 node "$root/scripts/check-installed.js"
  echo "ok: installed from $1"
}

check_contracts() {
  (cd "$root/libs/contracts" && npm pack --loglevel=error --pack-destination "$scratch")
  install_in contracts "$scratch"/sluice-contracts-*.tgz
  cat >consumer.ts <<'TS'
import { type DocumentCreated, routingKeyOf, schemaOf, SeasonEvents } from '@sluice/contracts';

const created = { provider: 'Espn', sport: 'FootballNcaa', documentType: 'TeamSeason' } as DocumentCreated;
// @ts-expect-error The types are real ones, not "any".
created.id = 1;
const key = routingKeyOf(SeasonEvents.documentCreated, created);
if (key !== 'document.created.espn.football-ncaa.team-season') throw new Error(key);
if (!schemaOf(SeasonEvents.documentCreated.payload).required?.includes('uri')) throw new Error('No schema');
TS
  "$root/node_modules/.bin/tsc" --strict --skipLibCheck --module nodenext consumer.ts
  node consumer.js
  echo 'ok: the contracts alone'
}

# npm builds a git dependency itself, which takes longest, so it runs beside the rest.
check_product git "git+file://$root#$(git -C "$root" rev-parse HEAD)" &
git_check=$!
(
  cd "$root"
  npm pack --loglevel=error --pack-destination "$scratch"
  check_product tarball "$scratch"/sluice-[0-9]*.tgz
  check_contracts
) &
pack_check=$!
status=0
wait "$git_check" || status=1
wait "$pack_check" || status=1
exit "$status"
