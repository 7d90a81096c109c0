# Puts QCustomPlot's two source files into $DEPS/qcustomplot. Sourced by ./dev.

QCUSTOMPLOT_RELEASE=${QCUSTOMPLOT_RELEASE:-https://www.qcustomplot.com/release/2.1.1/QCustomPlot-source.tar.gz}

# Debian's source package, with its patches: without them 2.1.0 does not compile on recent Qt.
unpack_debian_qcustomplot() {
    private_apt source --download-only qcustomplot
    mkdir source
    tar -xf qcustomplot_*.orig.tar.* -C source --strip-components=1
    tar -xf qcustomplot_*.debian.tar.* -C source
    local name
    [[ -f source/debian/patches/series ]] || return 0
    while read -r name _; do
        [[ -z $name || $name == \#* ]] || patch -s --binary -p1 -d source <"source/debian/patches/$name"
    done <source/debian/patches/series
}

unpack_makers_qcustomplot() {
    mkdir source
    curl -fsSL "$QCUSTOMPLOT_RELEASE" | tar -xz -C source --strip-components=1 ||
        fail "could not download $QCUSTOMPLOT_RELEASE. Set QCUSTOMPLOT_DIR to a folder that holds" \
            "qcustomplot.h and qcustomplot.cpp."
}

ensure_qcustomplot() {
    [[ -d $DEPS/qcustomplot ]] && return
    say "Fetching QCustomPlot"
    local work source
    mkdir -p "$DEPS"
    work=$(mktemp -d "$DEPS/qcustomplot.XXXXXX")
    source=${QCUSTOMPLOT_DIR:-$work/source}
    if [[ -n ${QCUSTOMPLOT_DIR:-} ]]; then
        :
    elif type -P apt-get >/dev/null; then
        (cd "$work" && unpack_debian_qcustomplot)
    else
        (cd "$work" && unpack_makers_qcustomplot)
    fi
    mkdir "$work/files"
    cp "$source"/qcustomplot.{h,cpp} "$work/files" || fail "QCustomPlot's source is not in $source."
    mv "$work/files" "$DEPS/qcustomplot"
    rm -rf "$work"
}
