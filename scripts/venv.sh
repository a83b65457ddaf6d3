# Sourced by run and test, with $root set. `prepare NAME TARGET` installs TARGET into .venv, unless that
# has been done since pyproject.toml last changed.
venv="$root/.venv"

find_python() {
    for candidate in ${PYTHON:+"$PYTHON"} python3 python3.14 python3.13 python3.12 python3.11 python; do
        if "$candidate" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            echo "$candidate"
            return
        fi
    done
    echo "uno-proxy needs Python 3.11 or later. Install it, or name it in PYTHON." >&2
    return 1
}

prepare() {
    stamp="$venv/installed-$1"
    cmp -s "$root/pyproject.toml" "$stamp" && return
    echo "Installing into $venv ..." >&2
    if [ ! -x "$venv/bin/pip" ]; then
        python=$(find_python)
        "$python" -m venv "$venv" >&2
    fi
    (cd "$root" && "$venv/bin/pip" install --quiet --disable-pip-version-check --editable "$2" >&2)
    cp "$root/pyproject.toml" "$stamp"
}
