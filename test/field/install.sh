#!/usr/bin/env bash
# Each folder here names the published packages that its tests try. They are too large for the project's own install.
set -euo pipefail
cd "$(dirname "$0")"
for lock in */package-lock.json; do
  folder=$(dirname "$lock")
  [[ $folder/node_modules/.package-lock.json -nt $lock ]] || npm ci --prefix "$folder" --no-audit --no-fund --loglevel error
done
