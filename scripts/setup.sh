#!/bin/sh
# Makes sure of the tools for one job: `setup.sh build`, `setup.sh test` or `setup.sh lint`.
#
# A suitable tool on PATH is used as it is. Others come from conda-forge, into the ignored folder .tools, or else from
# apt or Homebrew. The Makefile puts .tools/bin first on PATH.
set -eu

TOOLS=$PWD/.tools

has() { command -v "$1" >/dev/null 2>&1; }

suitable() {
  case $1 in
    bison) bison --version 2>/dev/null | grep -Eq 'Bison\) (3\.([6-9]|[1-9][0-9])|[4-9])' ;;
    # Each version formats and warns a little differently.
    clang-format | clang-tidy) "$1" --version 2>/dev/null | grep -q 'version 14\.' ;;
    chromium) [ -n "${CHROMIUM:-}" ] || has chromium ;;
    *) has "$1" ;;
  esac
}

# Prints a tool's package for conda-forge, apt or brew; nothing where that has none.
package() {
  case $1:$2 in
    conda:emcc) echo emscripten=3.1.58 ;;
    conda:clang-format | conda:clang-tidy) echo clang-tools=14 clang=14 ;; # clang brings the headers
    apt:WebKitWebDriver) echo webkit2gtk-driver ;;
    apt:xvfb-run) echo xvfb xauth ;;
    conda:chromium | conda:cc | brew:cc | conda:c++ | brew:c++ | conda:firefox-esr | conda:WebKitWebDriver | conda:xvfb-run) ;;
    *:emcc) echo emscripten ;;
    apt:cc) echo gcc libc6-dev ;;
    apt:c++) echo g++ ;;
    apt:clang-*) echo "$2-14" ;;
    brew:clang-*) echo llvm@14 ;;
    *) echo "$2" ;;
  esac
}

packages() { for tool in $missing; do package "$1" "$tool"; done | sort -u; }

find_missing() {
  missing=
  for tool in $wanted; do suitable "$tool" || missing="$missing $tool"; done
}

# Puts the missing tools that this folder has, with this suffix, on PATH. Its other programs stay off it.
adopt() {
  mkdir -p "$TOOLS/bin"
  for tool in $missing; do
    [ -x "$1/$tool${2:-}" ] || continue
    printf '#!/bin/sh\nPATH="$PATH:%s" exec "%s" "$@"\n' "$1" "$1/$tool${2:-}" >"$TOOLS/bin/$tool"
    chmod +x "$TOOLS/bin/$tool"
  done
}

from_conda() {
  conda=$(command -v micromamba || command -v mamba || command -v conda) || return 0
  [ -n "$(packages conda)" ] || return 0
  [ -d "$TOOLS/$job/conda-meta" ] && verb=install || verb=create
  "$conda" $verb --yes --quiet --prefix "$TOOLS/$job" --override-channels --channel conda-forge $(packages conda) &&
    adopt "$TOOLS/$job/bin"
}

from_apt() {
  has apt-get || return 0
  [ "$(id -u)" = 0 ] && sudo= || sudo=sudo
  $sudo apt-get update -qq
  $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends $(packages apt) &&
    adopt /usr/bin -14
}

from_brew() {
  has brew || return 0
  for formula in $(packages brew); do brew install "$formula" && adopt "$(brew --prefix "$formula")/bin"; done
}

job=$1
case $job in
  build) wanted="emcc flex bison" ;;
  test) wanted="cc c++ chromium" ;;
  lint) wanted="clang-format clang-tidy" ;;
esac
# Only Debian has packages of all three browsers. Elsewhere, the tests of those that are missing are skipped.
if [ "$job" = test ] && grep -qsx ID=debian /etc/os-release; then wanted="$wanted firefox-esr WebKitWebDriver xvfb-run"; fi

PATH=$TOOLS/bin:$PATH
find_missing
for source in conda apt brew; do
  [ -n "$missing" ] || exit 0
  echo "Looking for$missing with $source"
  "from_$source" || true
  hash -r
  find_missing
done
[ -n "$missing" ] || exit 0

echo "Could not install:$missing. Put them on PATH and run make again. For example:" >&2
echo "  Debian, Ubuntu: sudo apt-get install" $(packages apt) >&2
echo "  macOS:          brew install" $(packages brew) >&2
case $missing in *chromium*) echo "CHROMIUM may give the path of Chromium or Chrome instead." >&2 ;; esac
exit 1
