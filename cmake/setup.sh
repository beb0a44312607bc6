# The set-up that tests/run, examples/run, bench/run and .ci/run share. Source it from bash.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
engines=(libbox2d-dev libbullet-dev libchipmunk-dev)

# Installs the basics and the named Debian packages, where they are missing. Without apt, CMake
# fetches the libraries itself.
need() {
    command -v apt-get >/dev/null || return 0
    local package missing=() as_root=()
    for package in g++ make cmake libglm-dev libxsimd-dev "$@"; do
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    echo "Installing what is missing: ${missing[*]}" >&2
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq >&2
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

# Configures and builds a preset into build/PRESET. Further arguments go to the build.
build() {
    (cd "$root" && cmake --preset "$1" && cmake --build --preset "$1" \
        --parallel "$(getconf _NPROCESSORS_ONLN)" "${@:2}") >&2
}
