#!/usr/bin/env bash
# Uses the DEB and the archive of dist/ in a minimal Debian, as an ordinary user. Run it as root.
source "$(dirname "$0")/common.sh"

SYSTEM=$WORK/debian
ensure_debian_packages debootstrap qemu-user-static desktop-file-utils
if [[ ! -d $SYSTEM ]]; then
    say "Installing a minimal Debian 12"
    debootstrap --variant=minbase bookworm "$SYSTEM.part" >/dev/null
    chroot "$SYSTEM.part" useradd --create-home user
    mv "$SYSTEM.part" "$SYSTEM"
fi
chmod 1777 "$SYSTEM/dev/shm"
cp /usr/bin/qemu-x86_64-static "$SYSTEM/usr/local/bin"

# inside COMMAND...: as the user, in the same folder. It sees nothing of this machine but the display.
inside() {
    unshare --mount --mount-proc="$SYSTEM/proc" chroot --userspec=user "$SYSTEM" \
        /usr/bin/env -i -C "${PWD#"$SYSTEM"}" HOME=/home/user PATH=/usr/local/bin:/usr/bin:/bin \
        LANG=C.UTF-8 ${DISPLAY:+DISPLAY=$DISPLAY} "$@"
}

# start PROGRAM ARGS...: from $BIN, or from the path. With $PROCESSOR, the launcher runs it emulated.
start() {
    if [[ -z ${PROCESSOR:-} ]]; then
        inside "$BIN$1" "${@:2}"
    else
        inside sh -c "$(sed "s/^exec /&qemu-x86_64-static -cpu $PROCESSOR /" "$ROOT/packaging/linux/launcher")" \
            "${BIN:-/usr/bin/}$1" "${@:2}"
    fi
}
cli() { start digestwin-cli "$@"; }
window() { start digestwin "$@"; }

# check NAME
check() {
    install -d -o 1000 "$SYSTEM/home/user/$1" && cd "$SYSTEM/home/user/$1"
    check_simulation
    train xgboost "Kläranlage.dtw"
    train lstm "Kläranlage.dtw" --set epochs=3
    check_report "Kläranlage.dtw"
    check_window "$1"
}

# Nehalem is the oldest processor that is supported. It has no AVX.
check_on_both_processors() {
    check "$1"
    say "Again, on an emulated Nehalem"
    PROCESSOR=Nehalem check "$1-nehalem"
}

start_display
find "$SYSTEM/home/user" -mindepth 1 -delete

say "The DEB"
cp "$(newest '*.deb')" "$SYSTEM/tmp/digestwin.deb"
chroot "$SYSTEM" dpkg --install /tmp/digestwin.deb >/dev/null
desktop-file-validate "$SYSTEM/opt/digestwin/share/digestwin.desktop"
for file in share/applications/digestwin.desktop share/icons/hicolor/scalable/apps/digestwin.svg \
    share/doc/digestwin/{docs/window.md,licences/libtorch}; do
    chroot "$SYSTEM" test -e "/usr/$file" || fail "/usr/$file is missing."
done
BIN='' check_on_both_processors deb
chroot "$SYSTEM" dpkg --purge digestwin >/dev/null
[[ ! -e $SYSTEM/opt/digestwin && -z $(find "$SYSTEM/usr" -iname "*digestwin*") ]] || fail "removing the DEB left files."

say "The archive"
folder="/home/user/Mes outils à moi"
cd "$SYSTEM/home/user"
inside mkdir "$folder"
xz --decompress <"$(newest '*.tar.xz')" | inside tar -x -C "$folder" --strip-components=1
expect "in the menu" inside "$folder/bin/add-to-menu"
desktop-file-validate .local/share/applications/digestwin.desktop
BIN=$folder/bin/ check_on_both_processors archive

say "Both packages passed. Look at the screenshots in $WORK"
