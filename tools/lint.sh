#!/usr/bin/env bash
# Format, lint and type checks. With --fix, applies what can be fixed by machine instead.
set -euo pipefail

ROOT=$(cd "$(dirname "$0")/.." && pwd)
cd "$ROOT"
# shellcheck source=tools/setup.sh
source tools/setup.sh

# A file is checked again only when its object file is newer than its stamp, which is whenever it or
# one of its headers has changed.
tidy() {
  local source=$1 preset=native database object stamp flags=("--extra-arg=-isystem$TOOLS/native/include")
  if [[ $source == web/* ]]; then
    preset=wasm
    local sysroot=("$TOOLS"/site/lib/emscripten-*/cache/sysroot)
    flags=(--extra-arg-before=--target=wasm32-unknown-emscripten "--extra-arg=--sysroot=${sysroot[0]}"
      "--extra-arg=-isystem${sysroot[0]}/include/c++/v1" "--extra-arg=-isystem${sysroot[0]}/include/compat")
  fi
  # A file that several targets compile has a command for each, and clang-tidy would run them all.
  database=build/tidy/$source.commands
  object=$(with site node tools/compile_command.mjs "build/$preset" "$source" "$database")
  stamp=build/tidy/$source
  [[ $stamp -nt $object && $stamp -nt .clang-tidy ]] && return
  echo "clang-tidy $source"
  with native clang-tidy --quiet -p "$database" "${flags[@]}" --extra-arg=-w "$source" 2>&1 |
    { grep -v 'warnings\? generated' || true; }
  touch "$stamp"
}

cpp_files() { find shared native web tests -name node_modules -prune -o -name "$1" -print0; }

case ${1:-} in
  --tidy) tidy "$2" ;;
  --fix)
    cpp_files '*.[ch]pp' | with native xargs -0 clang-format -i
    with site npx prettier --log-level warn --write '{tools,web,tests}/**/*.{mjs,js,ts}' '*.mjs'
    with site npx eslint --fix
    ;;
  *)
    say "clang-format, Prettier, ESLint, tsc, shellcheck"
    cpp_files '*.[ch]pp' | with native xargs -0 clang-format --dry-run --Werror
    with site npx prettier --log-level warn --check '{tools,web,tests}/**/*.{mjs,js,ts}' '*.mjs'
    with site npx eslint --max-warnings 0
    for project in tools web/platform web/worker; do with site npx tsc --project "$project"; done
    with native shellcheck --external-sources run .ci/run tools/*.sh
    say "clang-tidy"
    cpp_files '*.cpp' | xargs -0 -n1 -P "$(getconf _NPROCESSORS_ONLN)" tools/lint.sh --tidy
    ;;
esac
