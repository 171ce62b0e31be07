# Set-up that the scripts share. Sourced with ROOT set to the repository.

VENV="$ROOT/.venv"
TOOLS="$ROOT/.tools"
# With it, each of the server's processes would compile everything again at every start.
unset PYTHONDONTWRITEBYTECODE

say() { printf 'cardledger: %s\n' "$*" >&2; }
have() { command -v "$1" >/dev/null 2>&1; }

# A script's help is the comment at its top, and needs nothing to be installed.
exit_if_asked_for_help() {
  [[ "${1:-}" = -h || "${1:-}" = --help ]] || return 0
  sed -n '1d; /^#/!q; s/^# //p' "$ROOT/scripts/$(basename "$0")"
  exit 0
}

# Runs a command as root, and fails rather than ask for a password.
as_root() {
  if [ "$(id -u)" = 0 ]; then "$@"; else have sudo && sudo -n "$@"; fi
}

can_use_apt() { have apt-get && as_root true 2>/dev/null; }

apt_update() {
  can_use_apt || return 1
  [ -n "${apt_is_updated:-}" ] || as_root apt-get update -qq >&2 || return 0
  apt_is_updated=1
}

apt_install() {
  apt_update || return 1
  say "installing Debian's $* with apt-get"
  as_root env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "$@" >/dev/null
}

# Installs into .tools/NAME, which needs no privileges: the packages that follow NAME, or else NAME.
conda_install() {
  local manager packages=("${@:2}")
  [ $# -gt 1 ] || packages=("$1")
  for manager in micromamba mamba conda; do
    have "$manager" || continue
    say "installing conda-forge's ${packages[*]} into .tools with $manager"
    "$manager" create -y -q -p "$TOOLS/$1" --override-channels -c conda-forge "${packages[@]}" >&2 &&
      return
  done
  return 1
}

brew_install() {
  have brew || return 1
  say "installing Homebrew's $1"
  NONINTERACTIVE=1 brew install --quiet "$1" >&2
}

# A build without profile-guided optimisation, as pyenv makes by default, is the last choice: it
# serves markedly fewer moves. Distributions' own builds have it, though they don't all say so.
find_python() {
  local python wanted
  local recent='sys.version_info >= (3, 11)'
  local quick='sys.base_prefix == "/usr" or "optimizations" in str(sysconfig.get_config_vars())'
  if [ -n "${PYTHON:-}" ]; then
    echo "$PYTHON"
    return
  fi
  for wanted in "$recent and __import__('ensurepip') and ($quick)" "$recent"; do
    for python in python3.14 python3 python3.13 python3.12 python3.11 /usr/bin/python3; do
      if "$python" -c "import sys, sysconfig; sys.exit(not ($wanted))" 2>/dev/null; then
        echo "$python"
        return
      fi
    done
  done
  say "Python 3.11 or newer is needed. Install it, or name it in PYTHON."
  return 1
}

make_venv() {
  local python
  # The script, unlike the module, fails once the folder has been moved.
  "$VENV/bin/pip" --version >/dev/null 2>&1 && return
  python=$(find_python)
  say "making a virtual environment in .venv"
  # Debian ships venv's pip in a package of its own.
  "$python" -m venv --clear "$VENV" >&2 ||
    { apt_install python3-venv && "$python" -m venv --clear "$VENV"; }
}

wanted_packages() { { echo "$ROOT"; cat "$ROOT/requirements/$1" "$ROOT/pyproject.toml"; } | cksum; }

have_packages() {
  [ -x "$VENV/bin/cardledger" ] &&
    [ "$(cat "$VENV/.installed-$1" 2>/dev/null)" = "$(wanted_packages "$1")" ]
}

# Most of what pip would compile is never imported.
pip_install() {
  "$VENV/bin/pip" install --quiet --disable-pip-version-check --no-deps --no-compile "$@" >&2
}

# Much quicker than pip, where the file pins it. It would not see an index that pip is set to use.
install_with_uv() {
  local uv
  uv=$(grep '^uv==' "$1") && [[ "$("$VENV/bin/pip" config list)" != *.index-url=* ]] &&
    pip_install "$uv" &&
    "$VENV/bin/uv" pip install --quiet --python "$VENV" --no-deps -r "$1" --editable "$ROOT" >&2
}

install_packages() {
  say "installing the Python packages pinned in requirements/$1"
  if ! install_with_uv "$ROOT/requirements/$1"; then
    pip_install -r "$ROOT/requirements/$1"
    pip_install --editable "$ROOT"
  fi
  # Only a wheel has the folder that it names, and Python 3.15 would say so at every start.
  rm -f "$VENV"/lib/*/site-packages/cardledger.pth
  wanted_packages "$1" >"$VENV/.installed-$1"
}

# Makes .venv hold the pinned versions of a requirements file, and this project.
ensure_venv() {
  have_packages "$1" && return
  make_venv
  install_packages "$1"
}

OLDEST_REDIS=6.2

is_recent_redis() {
  [ "$(printf '%s\n' "$OLDEST_REDIS" "$1" | sort -t. -k1,1n -k2,2n | sed -n 1p)" = "$OLDEST_REDIS" ]
}

# The server picks the same way, so an older one may stay earlier on PATH.
have_redis() {
  local program
  while read -r program; do
    is_recent_redis "$("$program" --version | sed -n 's/.* v=\([0-9.]*\).*/\1/p')" && return
  done < <(type -ap redis-server valkey-server)
  return 1
}

apt_has_recent_redis() {
  apt_update && is_recent_redis "$(
    LC_ALL=C apt-cache policy redis-server | sed -n 's/ *Candidate: [0-9]*:\([0-9.]*\).*/\1/p'
  )"
}

ensure_redis() {
  PATH="$PATH:$TOOLS/redis-server/bin"
  have_redis || { apt_has_recent_redis && apt_install redis-server; } ||
    conda_install redis-server || brew_install redis
  have_redis
}

# Given a source and what it failed to supply, lets the tests go on, except in CI.
go_without() {
  [ -n "$2" ] || return 0
  say "these could not be installed from $1:$2"
  if [ -n "${CI:-}" ]; then
    say "CI may not go without them."
    return 1
  fi
  say "the tests that need them will be skipped."
}

# The other servers that the store's tests run on. They stay off PATH, because one version can't
# always read the files of another.
ensure_redis_builds() {
  local build name absent=""
  for build in "redis-oldest:redis-server=$OLDEST_REDIS" redis-newest:redis-server valkey:valkey-server; do
    name="${build%%:*}"
    compgen -G "$TOOLS/$name/bin/*-server" >/dev/null ||
      conda_install "$name" "${build#*:}" || absent="$absent $name"
  done
  go_without "conda-forge, which needs micromamba, mamba or conda" "$absent"
}

# Bots must play the same on it. These packages are all that `cardledger.verify` needs.
ensure_newest_python() {
  [ -x "$TOOLS/python-newest/bin/python" ] ||
    conda_install python-newest 'python>=3.14' orjson typing_extensions ||
    say "the newest Python could not be installed from conda-forge. Its test is skipped, or in CI fails."
}

# Unpacks Debian's nginx, because installing it would also start a service on port 80.
unpack_nginx() (
  have apt-get || return 1
  apt_update || true
  say "unpacking Debian's nginx into .tools"
  mkdir -p "$TOOLS/nginx" && cd "$TOOLS/nginx" || return 1
  # Before Debian 12, the program was in the second of these.
  for package in nginx nginx-light; do
    apt-get download -qq -o APT::Sandbox::User="$(id -un)" "$package" >&2 &&
      dpkg-deb --extract "$package"_*.deb . && rm "$package"_*.deb
    usr/sbin/nginx -v 2>/dev/null && return
  done
  rm -rf "$TOOLS/nginx"
  return 1
)

ensure_nginx() {
  PATH="$PATH:/usr/sbin:$TOOLS/nginx/usr/sbin:$TOOLS/nginx/bin"
  have nginx || unpack_nginx || conda_install nginx || brew_install nginx
  have nginx
}

# Debian and Homebrew keep its programs off PATH. The tests look in the same places.
have_postgresql() {
  have initdb || compgen -G '/usr/lib/postgresql/*/bin/initdb' >/dev/null ||
    compgen -G '/opt/homebrew/opt/postgresql*/bin/initdb' >/dev/null ||
    compgen -G '/usr/local/opt/postgresql*/bin/initdb' >/dev/null
}

# Debian's comes second, because installing it also starts a service.
ensure_postgresql() {
  PATH="$PATH:$TOOLS/postgresql/bin"
  have_postgresql || conda_install postgresql || apt_install postgresql ||
    brew_install postgresql@17
  have_postgresql
}

have_chromium() {
  have chromium-headless-shell || have chromium || have chromium-browser || have google-chrome
}

ensure_chromium() {
  have_chromium ||
    apt_install chromium-headless-shell fonts-dejavu-core || apt_install chromium fonts-dejavu-core
}

missing() {
  say "this needs $1, which could not be installed without a prompt."
  exit 1
}

ensure_node() {
  PATH="$PATH:$TOOLS/nodejs/bin"
  have npm || conda_install nodejs || apt_install nodejs npm || brew_install node || missing Node.js
}

# Makes a folder's node_modules match its package-lock.json.
ensure_node_modules() {
  ensure_node
  if ! cmp -s "$1/package-lock.json" "$1/node_modules/.installed"; then
    say "installing the JavaScript packages pinned in $1/package-lock.json"
    (cd "$1" && npm ci --silent --no-audit --no-fund && cp package-lock.json node_modules/.installed)
  fi
}

# The tests speak WebDriver BiDi to it, so it needs no driver.
ensure_firefox() {
  have firefox-esr || have firefox || [ -d /Applications/Firefox.app ] ||
    apt_install firefox-esr || conda_install firefox || go_without "Debian or conda-forge" " firefox"
}

unpack_jars() (
  have apt-get || return 1
  apt_update || true
  say "unpacking Debian's Gson and OkHttp into .tools"
  mkdir -p "$TOOLS/jars" && cd "$TOOLS/jars" &&
    apt-get download -qq -o APT::Sandbox::User="$(id -un)" \
      libgoogle-gson-java libokhttp-java libokio-java >&2 || return 1
  for package in *.deb; do
    dpkg-deb --extract "$package" . && rm "$package"
  done
)

# What builds the generated native clients. Kotlin brings the Java that generates them.
ensure_compilers() {
  local name names=(kotlin ${EVERY_CLIENT:+dart-sdk dotnet}) absent=""
  for name in "${names[@]}"; do
    [ -d "$TOOLS/$name/bin" ] || conda_install "$name" || absent="$absent $name"
  done
  [ -e "$TOOLS/jars/usr/share/java/okio.jar" ] || unpack_jars || absent="$absent jars"
  go_without "conda-forge or Debian" "$absent"
}
