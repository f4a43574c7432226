# shellcheck shell=bash
# What the other scripts share: installing what is missing, and building. Source it.
# shellcheck disable=SC2034 # The lists of needs are for those scripts.

ROOT=$(cd "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/.." && pwd)
TOOLS=$ROOT/build-tools
PATH=$PATH:/usr/sbin:/sbin:$TOOLS/usr/bin:$TOOLS/usr/sbin

# Each need is a Debian package, then a command that succeeds if it is there.
BUILD_NEEDS=(
  "ca-certificates has_certificates"
  "gcc has_program cc"
  "libc6-dev has_header stdio.h"
  "meson has_program meson"
  "ninja-build has_program ninja"
  "pkgconf has_program pkg-config"
  "libcjson-dev has_library libcjson"
  "libcurl4-openssl-dev has_library libcurl"
  "libgmp-dev has_library gmp"
  "libmicrohttpd-dev has_library libmicrohttpd"
  "libpq-dev has_library libpq"
  "libqrencode-dev has_library libqrencode"
  "libsodium-dev has_library libsodium"
  "libutf8proc-dev has_library libutf8proc"
  "libwslay-dev has_header wslay/wslay.h"
  "nettle-dev has_library nettle"
  "zlib1g-dev has_library zlib"
)
POSTGRES_NEEDS=("postgresql has_postgres")
NODE_NEEDS=("nodejs has_program node" "npm has_program npm")
TEST_NEEDS=(
  "libcmocka-dev has_library cmocka"
  "chromium has_program chromium"
  "chromium-headless-shell has_program chromium-headless-shell"
  "curl has_program curl"
  "firefox-esr has_program firefox-esr"
  "jq has_program jq"
  "librsvg2-bin has_program rsvg-convert"
  "libc-ares2 has_shared_library libcares.so.2" # this and the next are for PgBouncer
  "libevent-2.1-7 has_shared_library libevent-2.1.so.7"
  "openssl has_program openssl"
  "zbar-tools has_program zbarimg"
)
LINT_NEEDS=(
  "clang-format has_program clang-format"
  "clang-tidy has_program clang-tidy"
  "git has_program git"
  "libcmocka-dev has_library cmocka"
  "mandoc has_program mandoc"
  "shellcheck has_program shellcheck"
)
FUZZ_NEEDS=("clang has_program clang" "libclang-rt-dev has_libfuzzer")

# Installing these would start servers that listen on every address, so they are only unpacked.
UNPACKED_NEEDS=(
  "nginx has_program nginx"
  "pgbouncer has_program pgbouncer"
  "prometheus has_program promtool"
)

say() { echo "$*" >&2; }

die() {
  say "$*"
  exit 1
}

has_program() { command -v "$1"; }
has_certificates() { [[ -e /etc/ssl/certs/ca-certificates.crt || -e /etc/ssl/cert.pem || -d /etc/pki/tls ]]; }
has_library() { pkg-config --exists "$1"; }
has_shared_library() { grep -F "$1" <<<"$(ldconfig -p)"; }
has_header() { echo "#include <$1>" | cc -E -x c -; }
has_libfuzzer() { compgen -G "$(clang -print-runtime-dir)/libclang_rt.fuzzer*"; }

has_postgres() {
  has_program initdb || compgen -G '/usr/lib/postgresql/*/bin/initdb' ||
    compgen -G '/usr/pgsql-*/bin/initdb'
}

# Prints the packages of those needs that are not met.
missing() {
  local need words
  for need in "$@"; do
    read -ra words <<<"$need"
    "${words[@]:1}" &>/dev/null || echo "${words[0]}"
  done | sort -u
}

require_apt() {
  has_program apt-get >/dev/null ||
    die "Install your system's equivalents of these Debian packages, then run this again: $*"
}

as_root() {
  if ((EUID == 0)); then
    "$@"
  elif has_program sudo >/dev/null; then
    sudo "$@"
  else
    return 1
  fi
}

apt_get() {
  as_root env DEBIAN_FRONTEND=noninteractive LC_ALL=C.UTF-8 \
    apt-get -qq -o DPkg::Lock::Timeout=300 -o Dpkg::Use-Pty=0 "$@" </dev/null >&2
}

install_packages() {
  local packages
  mapfile -t packages < <(missing "$@")
  ((${#packages[@]} > 0)) || return 0

  require_apt "${packages[@]}"
  say "Installing Debian packages: ${packages[*]}"
  # One broken source of packages fails the update, and need not stop the install.
  apt_get update || true
  apt_get install -y --no-install-recommends "${packages[@]}" ||
    die "As root, run apt-get install ${packages[*]}, and then run this again."
}

unpack_packages() {
  local packages package
  mapfile -t packages < <(missing "$@")
  ((${#packages[@]} > 0)) || return 0

  require_apt "${packages[@]}"
  say "Unpacking Debian packages into $TOOLS: ${packages[*]}"
  mkdir -p "$TOOLS"
  (
    cd "$TOOLS" || exit
    download() { apt-get -qq -o APT::Sandbox::User=root download "${packages[@]}"; }
    download 2>/dev/null || { apt_get update || true; download; } || exit
    for package in ./*.deb; do
      dpkg-deb --extract "$package" . && rm "$package" || exit
    done
  ) || die "Install ${packages[*]}, and then run this again."
}

install_node_modules() {
  local lock=$ROOT/tests/package-lock.json
  local installed=$ROOT/tests/node_modules/.installed-lock.json
  cmp -s "$lock" "$installed" && return

  say "Installing the packages of tests/package.json"
  (cd "$ROOT/tests" && npm ci --ignore-scripts --no-audit --no-fund --loglevel=error >&2)
  cp "$lock" "$installed"
}

# configure FOLDER [MESON OPTION...]: always afresh, to find what was installed since last time.
configure() {
  local folder=$1 output
  shift
  [[ ! -f $folder/build.ninja ]] || set -- --reconfigure "$@"
  output=$(meson setup "$@" "$folder" "$ROOT" 2>&1) || die "$output"
}

# build FOLDER TARGET...: shows progress in a terminal, and elsewhere only what went wrong.
build() {
  local output
  say "Building in $1"
  if [[ -t 2 ]]; then
    ninja -C "$@" >&2
  else
    output=$(ninja -C "$@" 2>&1) || die "$output"
  fi
}
