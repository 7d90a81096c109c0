"""Runs the linters on all code, in parallel, and skips what has passed with the same inputs."""

import argparse
import functools
import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
DEPS = ROOT / ".deps"
CACHE = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "digestwin" / "lint"
FOLDERS = ("app", "engine", "tests", "ui")
# A change to one of these can change the verdict on any file.
SETTINGS = (
    ".clang-tidy",
    "tests/.clang-tidy",
    ".ci/lint.py",
    ".ci/environment.yml",
    "environment.yml",
)


@dataclass(frozen=True)
class Unit:
    """One source file, as the build compiles it."""

    source: Path
    flags: tuple[str, ...]
    inputs: tuple[Path, ...]


def our_files(*suffixes: str) -> list[Path]:
    return sorted(
        path for folder in FOLDERS for path in (ROOT / folder).rglob("*") if path.suffix in suffixes
    )


def units_of(build: Path) -> list[Unit]:
    """The project's own files that each source includes come from Ninja's record of the build."""
    ours = set(our_files(".cpp", ".h"))
    record = subprocess.check_output(["ninja", "-C", build, "-t", "deps"], text=True)
    resolve = functools.cache(lambda name: (build / name).resolve())
    inputs = {}
    for block in filter(str.strip, record.split("\n\n")):
        heading, *names = block.strip().splitlines()
        paths = {resolve(name.strip()) for name in names} & ours
        inputs[resolve(heading.split(": #deps")[0])] = tuple(sorted(paths))

    units = []
    for entry in json.loads((build / "compile_commands.json").read_text()):
        source = Path(entry["file"])
        if source in ours:
            words = shlex.split(entry["command"])
            flags = tuple(words[1 : words.index("-o")])
            units.append(Unit(source, flags, inputs[resolve(entry["output"])]))
    return units


@dataclass(frozen=True)
class Check:
    name: str
    flags_of: Callable[[Unit], list[str]]
    command_of: Callable[[Unit, list[str]], list[str]]
    compiler: str  # That precompiles headers for it, into a file with this suffix.
    suffix: str


def tidy_flags(unit: Unit) -> list[str]:
    toolchain = DEPS / "build"
    triple = "x86_64-conda-linux-gnu"
    return [
        *(*unit.flags, "-Wno-error", "-fpch-instantiate-templates", f"--target={triple}"),
        *(f"--gcc-toolchain={toolchain}", f"--sysroot={toolchain / triple}/sysroot"),
        *("-idirafter", str(toolchain / "include")),
    ]


def tidy_command(unit: Unit, flags: list[str]) -> list[str]:
    return ["clang-tidy", "--quiet", str(unit.source), "--", *flags]


def oldest_flags(unit: Unit) -> list[str]:
    """Qt 6.4's headers, as in the Windows build. The other libraries stay as they are."""
    newest, oldest = str(DEPS / "build/include/qt6"), str(DEPS / "qt64")
    flags = [flag.replace(newest, oldest) for flag in unit.flags]
    return [*flags, "-idirafter", str(DEPS / "build/include")]


def oldest_command(stubs: Path, unit: Unit, flags: list[str]) -> list[str]:
    if f'"{unit.source.stem}.moc"' in unit.source.read_text():
        (stubs / f"{unit.source.stem}.moc").touch()  # The real one refuses another Qt.
    return ["g++-12", "-fsyntax-only", "-iquote", str(stubs), *flags, str(unit.source)]


def stamp_of(check: Check, unit: Unit) -> Path:
    digest = hashlib.sha256(
        " ".join([check.name, str(unit.source), *unit.flags]).replace(str(ROOT), "").encode()
    )
    for path in (*unit.inputs, *(ROOT / name for name in SETTINGS)):
        digest.update(path.read_bytes())
    return CACHE / digest.hexdigest()


def precompile(check: Check, units: list[Unit], folder: Path) -> list[str]:
    """The flags for units of one target. Parsing the libraries is most of the work, so what a third
    of them include is parsed once. Highway's headers depend on what comes before them."""
    flags = check.flags_of(units[0])
    if len(units) < 4:
        return flags
    pattern = re.compile(r"^#include <(?!hwy/).*>$", re.MULTILINE)
    uses = Counter(
        line
        for unit in units
        for line in {line for path in unit.inputs for line in pattern.findall(path.read_text())}
    )
    header = Path(tempfile.mkdtemp(dir=folder)) / "libraries.h"
    header.write_text("".join(f"{line}\n" for line in sorted(uses) if 3 * uses[line] >= len(units)))
    command = [check.compiler, "-x", "c++-header", *flags, header, "-o", f"{header}{check.suffix}"]
    subprocess.run(command, check=True)
    return [*flags, "-include", str(header)]


def passes(check: Check, unit: Unit, flags: list[str]) -> bool:
    stamp = stamp_of(check, unit)
    run = subprocess.run(check.command_of(unit, flags), capture_output=True, text=True, check=False)
    if run.returncode == 0:
        stamp.touch()
    else:
        name = unit.source.relative_to(ROOT)
        print(f"{check.name} fails on {name}\n{run.stdout}{run.stderr}", flush=True)
    return run.returncode == 0


def check_units(check: Check, units: list[Unit], folder: Path) -> bool:
    targets = defaultdict(list)
    for unit in units:
        if not stamp_of(check, unit).exists():
            targets[unit.flags].append(unit)
    with ThreadPoolExecutor(os.process_cpu_count()) as pool:
        shared = pool.map(lambda own: precompile(check, own, folder), targets.values())
        runs = [
            pool.submit(passes, check, unit, flags)
            for own, flags in zip(targets.values(), shared, strict=True)
            for unit in own
        ]
    failures = sum(not run.result() for run in runs)
    print(f"{check.name}: {len(units) - failures} of {len(units)} files are clean", flush=True)
    return failures == 0


TIDY = Check("clang-tidy", tidy_flags, tidy_command, "clang-22", ".pch")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path)
    parser.add_argument("--fix", action="store_true", help="format the files in place")
    parser.add_argument("--oldest", action="store_true", help="also compile with GCC 12 and Qt 6.4")
    arguments = parser.parse_args()
    CACHE.mkdir(parents=True, exist_ok=True)

    commands = [
        [
            "clang-format",
            *(["-i"] if arguments.fix else ["--dry-run", "--Werror"]),
            *our_files(".cpp", ".h"),
        ],
        ["ruff", "format", *([] if arguments.fix else ["--check"]), ".ci", "tests"],
        ["ruff", "check", ".ci", "tests"],
    ]
    verdicts = [
        subprocess.run(command, cwd=ROOT, check=False).returncode == 0 for command in commands
    ]
    units = units_of(arguments.build)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        verdicts.append(check_units(TIDY, units, folder))
        if arguments.oldest:
            command_of = functools.partial(oldest_command, folder)
            oldest = Check("GCC 12 with Qt 6.4", oldest_flags, command_of, "g++-12", ".gch")
            # That build has no LibTorch.
            portable = [unit for unit in units if "neural" not in unit.source.parent.name]
            verdicts.append(check_units(oldest, portable, folder))
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
