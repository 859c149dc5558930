# shellcheck shell=bash
# What the scripts share. They work in the folder build/ of the checkout.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

# Installs the Debian packages that scripts/packages.txt lists for these purposes, unless they are there.
install_packages() {
    local missing=() purpose package apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq)
    while read -r purpose package _; do
        if [[ " $* " == *" $purpose "* && $(dpkg-query -Wf '${Status}' "$package" 2>&1) != *" installed" ]]; then
            missing+=("$package")
        fi
    done <scripts/packages.txt
    ((${#missing[@]})) || return 0
    if ! command -v apt-get >/dev/null; then
        echo "This is not Debian; going on in the hope that these are installed: ${missing[*]}" >&2
        return 0
    fi
    echo "Installing ${missing[*]}"
    ((EUID == 0)) || apt=(sudo "${apt[@]}")
    "${apt[@]}" update
    "${apt[@]}" install -y --no-install-recommends "${missing[@]}" >/dev/null
}

# Configures build/ with these options. Given none, it leaves a folder that is configured as it is.
configure_build() {
    [[ -x configure ]] || autoreconf --install
    mkdir -p build
    [[ $# == 0 && -f build/Makefile ]] || (cd build && ../configure --quiet "$@")
}

# Runs make in the folder that the first argument names, quietly and on all cores.
make_in() {
    make -s -j"$(nproc)" -C "$@"
}
