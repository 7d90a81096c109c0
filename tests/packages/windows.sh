#!/usr/bin/env bash
# Uses the cross-built installer of dist/ under Wine, beside the Linux build of the same checkout.
# With --no-tests, it leaves out the engine's tests, which take most of the time.
source "$(dirname "$0")/common.sh"

ensure_debian_packages wine wine64 fonts-wine
start_display
REPORT_DISPLAY=$DISPLAY # Windows always has one.
export WINEPREFIX=$WORK/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe='
INSTALLED="$WINEPREFIX/drive_c/users/$(id -un)/AppData/Local/Programs/Digestwin"
cli() { wine "$INSTALLED/digestwin-cli.exe" "$@"; }
window() { wine "$INSTALLED/digestwin.exe" "$@"; }
linux_cli() { "$ROOT/dev" cli "$@"; }

# Every file and folder on the drive, and each line of the registry that names us.
traces() {
    wineserver --wait
    find "$WINEPREFIX/drive_c" \( -name Temp -o -name qttest \) -prune -o -print | sort
    grep -hi digestwin "$WINEPREFIX"/*.reg || true
}

check_engine_tests() {
    say "The engine's tests"
    local build=$ROOT/build/windows-mingw test failed=()
    PATH=$DEPS/build/bin:$PATH ninja -C "$build" -j "${JOBS:-$(nproc)}" engine-tests >&2
    # Qt Test is not installed, and comes from the second folder.
    for test in "$ROOT"/tests/engine/*_test.cpp; do
        test=$(basename "$test" .cpp)
        (cd "$ROOT" && WINEPATH="$INSTALLED;$DEPS/windows/prefix/bin" \
            DIGESTWIN_PUBLIC_DATA=${DIGESTWIN_PUBLIC_DATA:-$ROOT/../shared/data} \
            wine "$build/bin/engine-tests.exe" "$test" -o "$WORK/$test.log,txt") || failed+=("$test")
        grep -E '^(FAIL|Totals)' "$WORK/$test.log" | sed "s/^/    $test: /"
    done
    ((${#failed[@]} == 0)) || fail "these failed: ${failed[*]}. Their logs are in $WORK."
}

# same_forecast RUN: both systems give the same forecast from that run of the project.
same_forecast() {
    expect "" linux_cli predict "Kläranlage 沼气.dtw" --run "$1" --out linux.csv
    expect "" cli predict "Kläranlage 沼气.dtw" --run "$1" --out windows.csv
    same_numbers linux.csv windows.csv 1e-6
}

check_exchange() {
    say "A project from Linux"
    local project="Kläranlage 沼气.dtw" output
    (cli() { linux_cli "$@"; } && train xgboost "$project" --horizon 7 && train lstm "$project" --horizon 7)
    same_forecast 1
    expect "" linux_cli predict "$project" --run 2 --out before.csv
    output=$(cli predict "$project" --run 2 2>&1) && fail "Windows ran a network."
    [[ $output == *"no neural module"* ]] || fail "Windows did not say why it runs no network: $output"

    say "The same project, back from Windows"
    train xgboost "$project" --horizon 7 --seed 5
    same_forecast 3
    expect "" linux_cli predict "$project" --run 2 --out after.csv
    same_numbers before.csv after.csv 0
    check_report "$project"
}

say "Installing"
rm -rf "$WINEPREFIX" "$WORK/Dossier é"
wine winecfg -v win10 &>/dev/null
cp /usr/share/wine/fonts/tahoma*.ttf "$WINEPREFIX/drive_c/windows/Fonts" # Else it picks a serif.
traces >"$WORK/before.txt"
wine "$(newest '*-no-neural.exe')" /S
[[ -n $(find "$WINEPREFIX" -path '*Start Menu*' -name Digestwin.lnk) ]] || fail "no Start-menu entry."

mkdir "$WORK/Dossier é" && cd "$WORK/Dossier é"
check_simulation
check_exchange
check_window windows
[[ ${1:-} == --no-tests ]] || check_engine_tests

say "Installing again, and uninstalling around a project"
cp "Typed é.dtw" "$INSTALLED/examples"
wine "$(newest '*-no-neural.exe')" /S
(cd "$INSTALLED/examples" && expect surrogate cli runs "Typed é.dtw")
wine "$INSTALLED/uninstall.exe" /S
wineserver --wait
cmp "Typed é.dtw" "$INSTALLED/examples/Typed é.dtw"
rm "$INSTALLED/examples/Typed é.dtw"
rmdir "$INSTALLED/examples" "$INSTALLED" "${INSTALLED%/*}"
traces | diff "$WORK/before.txt" - || fail "uninstalling left the above."

say "The installer passed. Look at the screenshots in $WORK"
