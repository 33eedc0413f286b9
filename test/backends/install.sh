#!/usr/bin/env bash
# Gets whatever programs the backend tests lack. Go builds are kept in .cache/bin until their module changes.
set -euo pipefail
cd "$(dirname "$0")/../.."
bin="$PWD/.cache/bin"
mkdir -p "$bin"
PATH="$bin:$PATH"

fail() {
  echo "install.sh: $1" >&2
  exit 1
}

has() { command -v "$1" >/dev/null; }

# build NAME MODULE PACKAGE
build() {
  local module="test/backends/go/$2" stamp="$bin/$1.sources" sources
  sources=$(cat "$module"/* | cksum)
  if [[ -x "$bin/$1" && "$(cat "$stamp" 2>/dev/null)" == "$sources" ]]; then return; fi
  has go || fail "building $1 needs Go: https://go.dev/doc/install"
  echo "Building $1; the first build takes several minutes."
  go build -C "$module" -o "$bin/$1" "$3"
  echo "$sources" >"$stamp"
}

packages=()
{ has prometheus && has promtool; } || packages+=(prometheus)
has chromium || packages+=(chromium fonts-dejavu-core)
if ((${#packages[@]})); then
  if ! has apt-get || ((EUID != 0)); then
    fail "install these and run again: ${packages[*]} (on Debian: sudo apt-get install ${packages[*]})"
  fi
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${packages[@]}"
fi

build jaeger jaeger github.com/jaegertracing/jaeger/cmd/jaeger
build otelcol collector .
