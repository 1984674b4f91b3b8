# shellcheck shell=bash
# What the other scripts share. Everything here writes to standard error only.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# GCC and CMake are not listed, because Debian's packages of them may be too old.
build_packages=(ninja-build liblmdb-dev libzstd-dev libxxhash-dev libcli11-dev nlohmann-json3-dev)
test_packages=(libgtest-dev libgmock-dev libbenchmark-dev bsdutils util-linux)
sanitizer_packages=(clang-22 libclang-rt-22-dev llvm-22)

# Runs a command, and shows what it wrote only if it fails.
quietly() {
  local output
  output=$("$@" 2>&1 </dev/null) && return
  echo "$output" >&2
  return 1
}

# Runs the command that follows $1, and expects it to fail with a message that contains $1.
refuses() {
  local output
  if output=$("${@:2}" 2>&1); then return 1; fi
  grep -qF -- "$1" <<<"$output"
}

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
  if ! { quietly "${as_root[@]}" apt-get update -qq &&
    quietly "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
      apt-get install -y -qq --no-install-recommends "${missing[@]}"; }; then
    echo "Could not install them. As root, run: apt-get install ${missing[*]}" >&2
    return 1
  fi
}

# Runs `cmake --build` with the arguments. Shows a line per quarter of the work, and every warning
# and error.
compile() {
  local line quarter shown=-1
  NINJA_STATUS='@%f/%t ' cmake --build "$@" </dev/null 2>&1 | while IFS= read -r line; do
    if [[ $line =~ ^@([0-9]+)/([0-9]+)\ Building ]]; then
      quarter=$((4 * (BASH_REMATCH[1] - 1) / BASH_REMATCH[2]))
      ((quarter == shown)) || echo "Compiling: $((25 * quarter))%"
      shown=$quarter
    elif [[ ! $line =~ ^(@[0-9]|--\ |ninja:\ no\ work) ]]; then
      printf '%s\n' "$line"
    fi
  done >&2
}

# Builds the program in build/release.
compile_program() {
  install_packages "${build_packages[@]}"
  [[ -f $root/build/release/build.ninja ]] || quietly cmake -S "$root" --preset release
  compile "$root/build/release" --target solitaire-db
}

# Builds the program and the tests of a preset, from the project's root.
compile_tests() {
  install_packages "${build_packages[@]}" "${test_packages[@]}"
  [[ $1 == release ]] || install_packages "${sanitizer_packages[@]}"
  quietly cmake --preset "$1" -DSOLITAIRE_TESTS=ON
  compile --preset "$1"
}
