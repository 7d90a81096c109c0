# What the checks of the packages share. Each defines `cli` and `window`, which start the installed
# programs in the current folder.
set -euo pipefail

ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
DEPS=$ROOT/.deps
WORK=$ROOT/build/packages
FIXTURES=$ROOT/tests/fixtures
source "$ROOT/packaging/setup/common.sh"
source "$ROOT/packaging/setup/debian.sh"
export LC_ALL=C.UTF-8
mkdir -p "$WORK"

# newest PATTERN: that package in dist/.
newest() { ls -t "$ROOT"/dist/$1 | head -n 1; }

# expect TEXT COMMAND...: the command succeeds, and prints the text.
expect() {
    local output
    output=$("${@:2}" 2>&1) || fail "${*:2} failed: $output"
    [[ $output == *"$1"* ]] || fail "${*:2} did not say '$1', but: $output"
}

# eventually COMMAND...: it succeeds within five minutes.
eventually() {
    local end=$((SECONDS + 300))
    until ("$@") &>/dev/null; do
        ((SECONDS < end)) || fail "gave up waiting for: $*"
        sleep 1
    done
}

# same_numbers EXPECTED ACTUAL TOLERANCE: each column of the first table is in the second.
same_numbers() {
    python3 - "$@" <<'PYTHON'
import csv, sys
expected, actual = (list(csv.DictReader(open(path))) for path in sys.argv[1:3])
assert len(expected) == len(actual) > 0, "The tables differ in length"
worst = 0.0
for want, got in zip(expected, actual):
    for name, text in want.items():
        if text != got[name] and not abs(float(got[name]) - float(text)) <= 1e-9:
            worst = max(abs(float(got[name]) / float(text) - 1), worst)
print(f"    {len(expected)} rows differ by at most {worst:.1e}")
sys.exit(not worst <= float(sys.argv[3]))
PYTHON
}

check_simulation() {
    say "The reference simulation"
    cp "$FIXTURES/three-tank/upsets-feed.csv" "Zuführung.csv"
    expect "" cli simulate --preset swine-farm --feed "Zuführung.csv" --out "résultat 沼气.csv"
    same_numbers "$FIXTURES/three-tank/upsets-expected.csv" "résultat 沼气.csv" 1e-4
}

# train MODEL PROJECT [ARGS...]: adds a forecast of the example log to the project.
train() {
    say "Training $1"
    cp "$ROOT/datasets/examples/cascade.csv" "journal d'été.csv"
    expect "The $1 model" cli forecast "journal d'été.csv" --target CH4_Prod_L_d --gas methane \
        --model "$1" --project "$2" "${@:3}"
}

check_report() {
    say "A report"
    DISPLAY=${REPORT_DISPLAY:-} expect "" window "$1" --report "compte rendu é.pdf"
    expect "persistence" pdftotext "compte rendu é.pdf" -
}

# Starts an X server of its own, which ends with the script.
start_display() {
    ensure_debian_packages xvfb xdotool imagemagick poppler-utils python3
    local number
    exec {display}< <(exec Xvfb -displayfd 1 -screen 0 1366x768x24 -nolisten tcp -ac 2>/dev/null)
    XVFB=$!
    trap 'kill $XVFB' EXIT
    read -r -u "$display" number
    export DISPLAY=:$number
}

# focus TITLE: there is no window manager to do it.
focus() {
    eventually xdotool search --onlyvisible --name "$1"
    sleep 2
    xdotool search --onlyvisible --name "$1" windowfocus --sync
}

screenshot() { import -window root "$WORK/$1.png"; }

has_saved_a_surrogate() { xdotool key ctrl+s sleep 2 && expect surrogate cli runs "Typed é.dtw"; }

# check_window NAME: saves a project and trains a surrogate, by keys alone. It leaves screenshots.
check_window() {
    say "The window"
    window &
    local process=$!
    focus "Digestwin$"
    screenshot "$1-twin"
    xdotool key ctrl+s
    focus "^Save"
    xdotool key Home shift+End type --delay 100 "Typed é.dtw"
    xdotool key Return
    eventually test -s "Typed é.dtw"
    focus "Digestwin$"
    xdotool key ctrl+3 sleep 1 key ctrl+Return
    eventually has_saved_a_surrogate
    screenshot "$1-train"
    xdotool key ctrl+q
    wait $process || fail "the window ended with status $?."
}
