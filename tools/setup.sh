# shellcheck shell=bash
# Installs tools and sources under .tools/. A stamp is written only after its step has finished.

TOOLS=$ROOT/.tools
MICROMAMBA_VERSION=2.3.3-0

say() { printf '\n==> %s\n' "$*" >&2; }
fail() {
  printf './run: %s\n' "$*" >&2
  exit 1
}

# with GROUP COMMAND...: runs a command with that group's tools first on PATH.
with() {
  local prefix=$TOOLS/$1
  shift
  PATH=$prefix/bin:$PATH "$@"
}

is_current() { [[ -f $TOOLS/stamps/$1 && $(<"$TOOLS/stamps/$1") == "$2" ]]; }
forget() { rm -f "$TOOLS/stamps/$1"; }
stamp() { mkdir -p "$TOOLS/stamps" && printf '%s' "$2" >"$TOOLS/stamps/$1"; }
download() { curl --fail --location --silent --connect-timeout 8 --output "$2" "$1"; }

find_conda() {
  local name platform own=$TOOLS/micromamba
  for name in micromamba mamba conda "$own"; do
    command -v "$name" && return
  done
  case $(uname -sm) in
    'Linux x86_64') platform=linux-64 ;;
    'Linux aarch64') platform=linux-aarch64 ;;
    'Darwin x86_64') platform=osx-64 ;;
    'Darwin arm64') platform=osx-arm64 ;;
    *) fail "no tools are packaged for $(uname -sm); on Windows, use WSL" ;;
  esac
  say "Downloading micromamba"
  mkdir -p "$TOOLS"
  download "https://github.com/mamba-org/micromamba-releases/releases/download/$MICROMAMBA_VERSION/micromamba-$platform" "$own.part" ||
    fail "micromamba could not be downloaded. Put micromamba, mamba or conda on PATH (see https://mamba.readthedocs.io) and run this again."
  chmod +x "$own.part" && mv "$own.part" "$own" && echo "$own"
}

# conda-forge's GCC has its prefix written into its specs unescaped, so a space in it breaks every compile.
escape_prefix_in_specs() {
  local prefix=$1 file content
  [[ $prefix == *' '* ]] || return 0
  for file in "$prefix"/lib/gcc/*/*/*specs; do
    [[ -f $file ]] || continue
    content=$(<"$file")
    printf '%s\n\n' "${content//"$prefix"/"${prefix// /\\ }"}" >"$file.part" && mv "$file.part" "$file"
  done
}

# install_group GROUP PRESET: the packages under "# group: GROUP" in environment.yml.
install_group() {
  local group=$1 preset=$2 specs conda packages
  specs=$(awk -v group="$group" '/# group:/ { on = $3 == group } on && $1 == "-" { printf "%s ", $2 }' "$ROOT/environment.yml")
  # A prefix holds absolute paths, so a moved checkout installs again.
  is_current "$group" "$ROOT $specs" && return
  conda=$(find_conda) || exit 1
  say "Installing the $group tools from conda-forge"
  forget "$group"
  rm -rf "${TOOLS:?}/$group" "$ROOT/build/$preset"
  read -ra packages <<<"$specs"
  MAMBA_ROOT_PREFIX=$TOOLS/mamba CONDA_PKGS_DIRS=$TOOLS/mamba/pkgs \
    "$conda" create --yes --prefix "$TOOLS/$group" --override-channels --channel conda-forge "${packages[@]}" >&2 ||
    fail "the $group tools could not be installed; run this again to retry"
  escape_prefix_in_specs "$TOOLS/$group"
  stamp "$group" "$ROOT $specs"
}

# debian_source PACKAGE FOLDER: downloads a source package without touching the system's apt state.
debian_source() {
  local state=$TOOLS/apt mirror options
  command -v apt-get >/dev/null || return 1
  # shellcheck disable=SC2016 # $(REPO_URI) is apt's own syntax
  mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI)' | grep -m1 '/debian/$') || return 1
  mkdir -p "$state/lists/partial"
  # The index need not be signed: the tarball is checked against its pinned SHA-256.
  echo "deb-src [trusted=yes] $mirror trixie main" >"$state/sources.list"
  options=(-qq "-oDir::Etc::SourceList=$state/sources.list" -oDir::Etc::SourceParts=/dev/null
    "-oDir::State::Lists=$state/lists" "-oDir::Cache=$state" "-oAPT::Sandbox::User=$(id -un)")
  apt-get "${options[@]}" update >&2 && (cd "$2" && apt-get "${options[@]}" source --download-only "$1" >&2)
}

# install_source NAME UPSTREAM_URL DEBIAN_PACKAGE DEBIAN_SHA256
install_source() {
  local name=$1 url=$2 package=$3 sha256=$4 work=$TOOLS/src/$1.part archive
  is_current "$name" "$url" && return
  say "Fetching the source of $name"
  forget "$name"
  rm -rf "$work" "$TOOLS/src/$name"
  mkdir -p "$work/tree"
  archive=$work/upstream.tar.gz
  if ! download "$url" "$archive"; then
    echo "Its makers' release is unreachable; taking the same version from Debian." >&2
    debian_source "$package" "$work" || fail "$name could not be fetched from $url or from Debian"
    archive=$(find "$work" -name '*.orig.tar.?z')
    sha256sum --check --quiet <<<"$sha256  $archive" || fail "Debian's $package is not the pinned version"
  fi
  tar -xmf "$archive" -C "$work/tree" --strip-components=1 --no-same-owner
  mv "$work/tree" "$TOOLS/src/$name"
  rm -rf "$work"
  stamp "$name" "$url"
}

setup_site() {
  local lock
  install_group site wasm
  install_source sdl2 https://github.com/libsdl-org/SDL/archive/refs/tags/release-2.32.4.tar.gz \
    libsdl2 d364cded8bf41f3f503014d3fb6473f1a7077ff468da1638dae4a6bec6ef2277
  install_source imgui https://github.com/ocornut/imgui/archive/refs/tags/v1.90.1.tar.gz \
    imgui ecce377df0f90b292f15dcbd83d438bddc162b2388c881132bde18c787572a1c
  install_source zlib https://github.com/madler/zlib/archive/refs/tags/v1.3.1.tar.gz \
    zlib 60dd315c07f616887caa029408308a018ace66e3d142726a97db164b3b8f69fb
  lock=$(cksum <"$ROOT/package-lock.json")
  [[ -d $ROOT/node_modules ]] && is_current npm "$lock" && return
  say "Installing npm packages"
  forget npm
  (cd "$ROOT" && with site npm ci --ignore-scripts --cache "$TOOLS/npm" >&2)
  stamp npm "$lock"
}

setup_native() { install_group native native; }

setup_chromium() {
  local name sudo=()
  for name in "${CHROMIUM:-chromium}" chromium-browser google-chrome; do
    CHROMIUM=$(command -v "$name") && export CHROMIUM && return
  done
  [[ $(id -u) == 0 ]] || sudo=(sudo --non-interactive)
  say "Installing Chromium"
  { "${sudo[@]}" apt-get update -qq && "${sudo[@]}" apt-get install --yes --no-install-recommends chromium; } >&2 ||
    fail "the browser tests need Chromium. Install it (Debian: sudo apt-get install chromium) or set CHROMIUM to its path."
  CHROMIUM=$(command -v chromium)
  export CHROMIUM
}
