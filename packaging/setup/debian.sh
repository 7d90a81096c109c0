# Fetches from the host's own apt sources. Sourced by ./dev.

# [SUITE=NAME] private_apt ARGS...: apt-get, with package lists of its own that include source
# packages, so that it needs no root and changes no system setting. SUITE replaces Debian 12's name.
private_apt() {
    local state=$DEPS/apt${SUITE:+-$SUITE} file
    local options=(-qq -o Dir::Etc::SourceList=/dev/null -o "Dir::Etc::SourceParts=$state/sources"
        -o "Dir::State::Lists=$state/lists" -o "Dir::Cache=$state/cache" -o Debug::NoLocking=1
        -o "APT::Sandbox::User=$(id -un)")
    rm -rf "$state/sources"
    mkdir -p "$state/sources" "$state/lists/partial" "$state/cache/archives/partial"
    for file in /etc/apt/sources.list /etc/apt/sources.list.d/*.{list,sources}; do
        # Only the distribution's own archive has the packages; others may have no sources at all.
        grep -qsE '/(debian|ubuntu)/?( |$)' "$file" || continue
        sed -E -e "s/bookworm/${SUITE:-&}/g" \
            -e 's/^Types:.*/Types: deb deb-src/; /^deb-src /d; s/^deb (.*)/&\ndeb-src \1/' "$file" \
            >"$state/sources/${file##*/}"
    done
    apt-get "${options[@]}" update >&2 || say "Some package lists could not be read"
    apt-get "${options[@]}" "$@" >&2
}

# ensure_debian_packages NAMES...: installs those that are missing into the system, as root.
ensure_debian_packages() {
    local name missing=() as_root=()
    for name; do
        [[ $(dpkg-query -Wf '${db:Status-Status}' "$name" 2>/dev/null) == installed ]] || missing+=("$name")
    done
    ((${#missing[@]})) || return 0
    say "Installing Debian's ${missing[*]}"
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq >&2 || say "Some package lists could not be read"
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

# Unpacks Debian 12's Qt 6.4 headers into $DEPS/qt64, for the check of the oldest supported API.
ensure_qt64_headers() {
    [[ -d $DEPS/qt64/QtSvg ]] && return
    say "Fetching the Qt 6.4 headers"
    local work package
    work=$(mktemp -d "$DEPS/qt64.XXXXXX")
    (cd "$work" && private_apt download qt6-{base,charts,5compat,svg}-dev'=6.4.*')
    for package in "$work"/*.deb; do dpkg-deb -x "$package" "$work/root"; done
    rm -rf "$DEPS/qt64"
    mv "$work"/root/usr/include/*/qt6 "$DEPS/qt64"
    rm -rf "$work"
}
