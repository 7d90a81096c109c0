# Installs pinned conda-forge environments under $DEPS. Sourced by ./dev.

MICROMAMBA_RELEASE=${MICROMAMBA_RELEASE:-https://github.com/mamba-org/micromamba-releases/releases/download/2.9.0-0}

# Downloads the makers' static micromamba into $DEPS, and checks its published SHA-256.
fetch_micromamba() {
    local url=$MICROMAMBA_RELEASE/micromamba-linux-64 part=$DEPS/micromamba.part published
    mkdir -p "$DEPS"
    curl -fsSL "$url" -o "$part" && published=$(curl -fsSL "$url.sha256") ||
        fail "could not download $url. Install micromamba, mamba or conda, and try again."
    if [[ $(sha256_of "$part") != "${published%% *}" ]]; then
        rm -f "$part"
        fail "$url does not match its published SHA-256."
    fi
    chmod +x "$part"
    mv "$part" "$DEPS/micromamba"
}

# ensure_environment NAME FILE: makes $DEPS/NAME hold what FILE lists.
ensure_environment() {
    local prefix=$DEPS/$1 file=$2 manager
    cmp -s "$file" "$prefix/.installed.yml" && return
    say "Installing the $1 environment"
    manager=$(type -P micromamba || type -P mamba || type -P conda || echo "$DEPS/micromamba")
    [[ -x $manager ]] || fetch_micromamba
    rm -rf "$prefix"
    "$manager" env create --yes --quiet --prefix "$prefix" --file "$file" >&2 ||
        fail "could not install $file. To see why, run: $manager env create --dry-run -n check -f $file"
    cp "$file" "$prefix/.installed.yml"
}
