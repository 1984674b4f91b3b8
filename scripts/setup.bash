# shellcheck shell=bash
# What the other scripts share. Everything here writes to standard error only.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

build_packages=(g++ cmake ninja-build pkg-config liblmdb-dev libzstd-dev libxxhash-dev libfmt-dev
  nlohmann-json3-dev)
test_packages=(libgtest-dev libgmock-dev libbenchmark-dev bsdutils util-linux)

# Installs those of the given Debian packages that are missing, or names them and fails.
install_packages() {
  if ! command -v dpkg-query >/dev/null; then
    echo "This is not Debian or Ubuntu; the build needs the equivalents of: $*" >&2
    return
  fi
  local package missing=() as_root=()
  for package; do
    dpkg-query --show --showformat='${db:Status-Status}\n' "$package" 2>/dev/null |
      grep -qx installed || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  ((EUID == 0)) || as_root=(sudo)
  echo "Installing ${missing[*]}" >&2
  if ! { "${as_root[@]}" apt-get update -qq &&
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
      apt-get install -y -qq --no-install-recommends "${missing[@]}"; } </dev/null >&2; then
    echo "Could not install them. As root, run: apt-get install ${missing[*]}" >&2
    return 1
  fi
}

# Builds the program in build/release.
compile_program() {
  install_packages "${build_packages[@]}"
  [[ -f $root/build/release/build.ninja ]] || cmake -S "$root" --preset release >&2
  ninja -C "$root/build/release" solitaire-db </dev/null | { grep --line-buffered -v '^ninja: ' || true; } >&2
}

# Builds the program, the tests and the benchmarks of a preset.
compile_tests() {
  install_packages "${build_packages[@]}" "${test_packages[@]}"
  cmake -S "$root" --preset "$1" -DSOLITAIRE_TESTS=ON >&2
  cmake --build "$root/build/$1" >&2
}
