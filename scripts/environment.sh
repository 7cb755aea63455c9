# Sourced by `serve` and `test`. `install EXTRAS` makes .venv, installs the project, and sets
# $python. It installs again only when pyproject.toml has changed.
root=$(cd "$(dirname "$0")/.." && pwd)

find_python() {
  for python in "$root/.venv/bin/python" "$root/.venv/Scripts/python.exe"; do
    [ -x "$python" ] && return 0
  done
  return 1
}

make_venv() {
  for base in python3 python3.14 python3.13 python3.12 python3.11 python; do
    if "$base" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
      "$base" -m venv --clear "$root/.venv" >&2 && return 0
      rm -rf "$root/.venv"
      echo "Could not make a virtual environment. On Debian or Ubuntu: sudo apt install python3-venv" >&2
      exit 1
    fi
  done
  echo "Sobremesa needs Python 3.11 or later: https://www.python.org/downloads/" >&2
  exit 1
}

install() {
  find_python || { make_venv && find_python; }
  stamp="$root/.venv/installed$1"
  wanted="$root $(cksum <"$root/pyproject.toml")"
  if [ "$(cat "$stamp" 2>/dev/null)" != "$wanted" ]; then
    echo "Installing Sobremesa into $root/.venv ..." >&2
    (cd "$root" && "$python" -m pip install --quiet --disable-pip-version-check -e ".$1" >&2)
    echo "$wanted" >"$stamp"
  fi
}
