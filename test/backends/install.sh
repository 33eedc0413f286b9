#!/usr/bin/env bash
# Gets whatever programs the backend tests lack. All are kept in .cache until the files that pin them change.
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

# install_servers NAME: runs install_NAME on an empty .cache/NAME-servers, with the files of test/backends/servers/NAME.
install_servers() {
  local pins="$PWD/test/backends/servers/$1" folder="$PWD/.cache/$1-servers" sources
  sources=$(cat "$pins"/* | cksum)
  if [[ "$(cat "$folder/sources" 2>/dev/null)" == "$sources" ]]; then return; fi
  echo "Installing the $1 servers."
  rm -rf "$folder"
  mkdir -p "$folder"
  "install_$1" "$pins" "$folder"
  echo "$sources" >"$folder/sources"
}

install_python() {
  has python3 || fail "the Python servers need Python 3.11 or later"
  python3 -m venv "$2"
  "$2/bin/pip" install --quiet --disable-pip-version-check --requirement "$1/requirements.txt"
}

install_node() {
  cp "$1"/package*.json "$2"
  (cd "$2" && npm ci --ignore-scripts --no-audit --no-fund --loglevel error)
}

packages=()
{ has prometheus && has promtool; } || packages+=(prometheus)
has git || packages+=(git)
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
build go-shop shop .
install_servers python
install_servers node

# The conformance suite does not start on Node 20.
if [[ -z ${NODE_24:-} && ! -x .cache/node-24/bin/node ]]; then
  has micromamba || fail "set NODE_24 to the path of Node 24, or install micromamba"
  micromamba create --yes --quiet --prefix "$PWD/.cache/node-24" --channel conda-forge 'nodejs=24'
fi
