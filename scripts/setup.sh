# Sourced by the other scripts. Sets $checkout, and $python to that of its virtual environment,
# which is .venv unless the script has set $venv_name.

checkout=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
venv_name=${venv_name:-.venv}
venv=$checkout/$venv_name
python=$venv/bin/python
[ -d "$venv/Scripts" ] && python=$venv/Scripts/python

# Installs Debian packages as root. For anyone else it prints the line that does, and fails.
install_system_packages() {
  [ $# -gt 0 ] || return 0
  if [ "$(id -u)" != 0 ] || ! command -v apt-get >/dev/null; then
    echo "Missing system packages. On Debian or Ubuntu: sudo apt-get install $*" >&2
    return 1
  fi
  echo "Installing system packages: $*" >&2
  apt-get update -qq >&2 || return 1
  local package packages=()
  for package in "$@"; do
    # Newer releases have renamed some libraries.
    if [ -n "$(apt-cache pkgnames "${package}t64")" ]; then package=${package}t64; fi
    packages+=("$package")
  done
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${packages[@]}" >&2
}

make_environment() {
  local candidate
  for candidate in python3 python python3.14 python3.13 python3.12 python3.11; do
    "$candidate" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null || continue
    if ! "$candidate" -c 'import ensurepip' 2>/dev/null; then
      install_system_packages "$("$candidate" -c 'import sys; print("python%d.%d-venv" % sys.version_info[:2])')"
    fi
    "$candidate" -m venv --clear "$venv"
    if [ -d "$venv/Scripts" ]; then python=$venv/Scripts/python; fi
    return
  done
  echo "Python 3.11 or later is needed, and none is on PATH." >&2
  return 1
}

# Takes the extras to install, such as [dev]. Does nothing while pyproject.toml stays the same.
install_project() {
  local extras=${1:-} wanted
  local stamp=$venv/installed$extras
  wanted="$checkout $(cksum <"$checkout/pyproject.toml")"
  "$python" -c '' 2>/dev/null || make_environment
  if [ "$(cat "$stamp" 2>/dev/null)" != "$wanted" ]; then
    echo "Installing Python packages into $venv_name; the first time takes a minute or two." >&2
    # The development tools are large, and the tests compile what they use of them.
    (cd "$checkout" && "$python" -m pip install --quiet ${extras:+--no-compile} --editable ".$extras" >&2)
    echo "$wanted" >"$stamp"
  fi
}

missing_libraries() {
  "$python" -P -m designer.web.engine.system_libraries "$@"
}

# Takes PROGRAM:PACKAGE pairs, and on Linux installs those that are missing, if it can.
install_programs() {
  [ "$(uname)" = Linux ] || return 0
  local pair
  for pair in "$@"; do
    command -v "${pair%:*}" >/dev/null || install_system_packages "${pair#*:}" || true
  done
}

# Takes a folder. Does nothing while its package.json stays the same.
install_node_packages() {
  command -v npm >/dev/null || return 1
  cmp -s "$1/package.json" "$1/node_modules/.installed" && return 0
  if ! (cd "$1" && npm install --no-audit --no-fund --loglevel=error >&2); then
    rm -rf "$1/node_modules"
    return 1
  fi
  cp "$1/package.json" "$1/node_modules/.installed"
}
