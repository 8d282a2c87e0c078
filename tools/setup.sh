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

conda_platform() {
  case $(uname -sm) in
    'Linux x86_64') echo linux-64 ;;
    'Darwin x86_64') echo osx-64 ;;
    'Darwin arm64') echo osx-arm64 ;;
  esac
}

# check_platform site|native: stops where the page, or the command line, cannot be built.
check_platform() {
  case $(conda_platform):$1 in
    linux-64:*) ;;
    osx-*:site) echo "On macOS only the page can be built, and that is untested." >&2 ;;
    *)
      fail "this command cannot work on $(uname -sm).
  Linux x86-64, also under WSL 2   everything
  macOS                            ./run and ./run site, untested; the command line needs Linux
  others, Arm Linux among them     nothing, as conda-forge has no Emscripten for them
A site that was built elsewhere runs in any current browser."
      ;;
  esac
}

find_conda() {
  local name own=$TOOLS/micromamba
  for name in micromamba mamba conda "$own"; do
    command -v "$name" && return
  done
  say "Downloading micromamba"
  mkdir -p "$TOOLS"
  download "https://github.com/mamba-org/micromamba-releases/releases/download/$MICROMAMBA_VERSION/micromamba-$(conda_platform)" "$own.part" ||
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

# install_npm STAMP FOLDER
install_npm() {
  local lock
  lock=$(cksum <"$2/package-lock.json")
  [[ -d $2/node_modules ]] && is_current "$1" "$lock" && return
  say "Installing npm packages"
  forget "$1"
  (cd "$2" && with site npm ci --ignore-scripts --cache "$TOOLS/npm" >&2)
  stamp "$1" "$lock"
}

# apt_install PACKAGE...
apt_install() {
  local as_root=(env)
  [[ $(id -u) == 0 ]] || as_root=(sudo --non-interactive)
  say "Installing $*"
  { "${as_root[@]}" apt-get update -qq && "${as_root[@]}" apt-get install --yes --no-install-recommends "$@"; } >&2
}

setup_site() {
  install_group site wasm
  install_source sdl2 https://github.com/libsdl-org/SDL/archive/refs/tags/release-2.32.4.tar.gz \
    libsdl2 d364cded8bf41f3f503014d3fb6473f1a7077ff468da1638dae4a6bec6ef2277
  install_source imgui https://github.com/ocornut/imgui/archive/refs/tags/v1.90.1.tar.gz \
    imgui ecce377df0f90b292f15dcbd83d438bddc162b2388c881132bde18c787572a1c
  install_source zlib https://github.com/madler/zlib/archive/refs/tags/v1.3.1.tar.gz \
    zlib 60dd315c07f616887caa029408308a018ace66e3d142726a97db164b3b8f69fb
  install_npm npm "$ROOT"
}

setup_native() { install_group native native; }

setup_chromium() {
  local name
  for name in "${CHROMIUM:-chromium}" chromium-browser google-chrome; do
    CHROMIUM=$(command -v "$name") && export CHROMIUM && return
  done
  apt_install chromium ||
    fail "the browser tests need Chromium. Install it (Debian: sudo apt-get install chromium) or set CHROMIUM to its path."
  CHROMIUM=$(command -v chromium)
  export CHROMIUM
}

setup_hosts() {
  local packages=(firefox-esr xvfb xauth libgl1 libegl1 libgl1-mesa-dri libpci3) work=$TOOLS/nginx.part deb
  setup_chromium
  install_npm npm-hosts "$ROOT/tests/hosts"
  dpkg --status "${packages[@]}" &>/dev/null || apt_install "${packages[@]}" ||
    fail "these tests need Debian, with: sudo apt-get install ${packages[*]}"
  [[ -d $TOOLS/nginx ]] && return
  # Unpacked, since installing it would start a server that is open to the network.
  say "Fetching Debian's nginx"
  rm -rf "$work"
  mkdir -p "$work"
  (cd "$work" && apt-get -qq "-oAPT::Sandbox::User=$(id -un)" download nginx nginx-common) ||
    fail "nginx could not be fetched; run sudo apt-get update, and this again"
  for deb in "$work"/*.deb; do dpkg --extract "$deb" "$work"; done
  mv "$work" "$TOOLS/nginx"
}
