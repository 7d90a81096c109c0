"""Runs the linters on all code, in parallel, and skips what has passed with the same inputs."""

import argparse
import functools
import hashlib
import json
import os
import shlex
import subprocess
import sys
import tempfile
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


def tidy_command(unit: Unit) -> list[str]:
    toolchain = DEPS / "build"
    triple = "x86_64-conda-linux-gnu"
    return [
        *("clang-tidy", "--quiet", str(unit.source), "--", *unit.flags, "-Wno-error"),
        *(
            f"--target={triple}",
            f"--gcc-toolchain={toolchain}",
            f"--sysroot={toolchain / triple}/sysroot",
        ),
        *("-idirafter", str(toolchain / "include")),
    ]


def oldest_command(stubs: Path, unit: Unit) -> list[str]:
    """GCC 12 on Qt 6.4's headers, as in the Windows build. The other libraries stay as they are."""
    if f'"{unit.source.stem}.moc"' in unit.source.read_text():
        (stubs / f"{unit.source.stem}.moc").touch()  # The real one refuses another Qt.
    flags = [
        flag.replace(str(DEPS / "build/include/qt6"), str(DEPS / "qt64")) for flag in unit.flags
    ]
    return [
        "g++-12",
        "-fsyntax-only",
        "-iquote",
        str(stubs),
        *flags,
        "-idirafter",
        str(DEPS / "build/include"),
        str(unit.source),
    ]


def passes(check: str, command_of: Callable[[Unit], list[str]], unit: Unit) -> bool:
    digest = hashlib.sha256(
        " ".join([check, str(unit.source), *unit.flags]).replace(str(ROOT), "").encode()
    )
    for path in (*unit.inputs, *(ROOT / name for name in SETTINGS)):
        digest.update(path.read_bytes())
    stamp = CACHE / digest.hexdigest()
    if stamp.exists():
        return True
    run = subprocess.run(command_of(unit), capture_output=True, text=True, check=False)
    if run.returncode == 0:
        stamp.touch()
    else:
        print(
            f"{check} fails on {unit.source.relative_to(ROOT)}\n{run.stdout}{run.stderr}",
            flush=True,
        )
    return run.returncode == 0


def check_units(check: str, command_of: Callable[[Unit], list[str]], units: list[Unit]) -> bool:
    with ThreadPoolExecutor(os.process_cpu_count()) as pool:
        verdicts = list(pool.map(functools.partial(passes, check, command_of), units))
    print(f"{check}: {sum(verdicts)} of {len(verdicts)} files are clean", flush=True)
    return all(verdicts)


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
    verdicts.append(check_units("clang-tidy", tidy_command, units))
    if arguments.oldest:
        with tempfile.TemporaryDirectory() as stubs:
            command_of = functools.partial(oldest_command, Path(stubs))
            # That build has no LibTorch.
            portable = [unit for unit in units if "neural" not in unit.source.parent.name]
            verdicts.append(check_units("GCC 12 with Qt 6.4", command_of, portable))
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
