"""Runs the linters on all code, in parallel, and skips what has passed with the same inputs."""

import argparse
import functools
import hashlib
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
DEPS = ROOT / ".deps"
CACHE = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "digestwin" / "lint"
FOLDERS = ("app", "engine", "tests", "ui")
TIDY_SETTINGS = (".clang-tidy", "tests/.clang-tidy")
# A change to one of these can change the verdict on any file.
SETTINGS = (*TIDY_SETTINGS, ".ci/lint.py", ".ci/environment.yml", "environment.yml")
BATCH = 12  # Files. More would save little, and cost more when one of them fails.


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
    command_of: Callable[[Path, Unit], list[str]]  # For a file, with the flags of the unit.


def tidy_command(file: Path, unit: Unit) -> list[str]:
    toolchain = DEPS / "build"
    triple = "x86_64-conda-linux-gnu"
    joined = [] if file == unit.source else ["--checks=-readability-duplicate-include"]
    return [
        *("clang-tidy", "--quiet", *joined, str(file), "--", *unit.flags, "-Wno-error"),
        *(f"--target={triple}", f"--gcc-toolchain={toolchain}"),
        *(f"--sysroot={toolchain / triple}/sysroot", "-idirafter", str(toolchain / "include")),
    ]


def oldest_command(stubs: Path, file: Path, unit: Unit) -> list[str]:
    """Qt 6.4's headers, as in the Windows build. The other libraries stay as they are."""
    for name in re.findall(r'"(\w+\.moc)"', file.read_text()):
        (stubs / name).touch()  # The real one refuses another Qt.
    newest, oldest = str(DEPS / "build/include/qt6"), str(DEPS / "qt64")
    return [
        *("g++-12", "-fsyntax-only", "-iquote", str(stubs), str(file)),
        *(flag.replace(newest, oldest) for flag in unit.flags),
        *("-idirafter", str(DEPS / "build/include")),
    ]


def stamp_of(check: Check, unit: Unit) -> Path:
    digest = hashlib.sha256(
        " ".join([check.name, str(unit.source), *unit.flags]).replace(str(ROOT), "").encode()
    )
    for path in (*unit.inputs, *(ROOT / name for name in SETTINGS)):
        digest.update(path.read_bytes())
    return CACHE / digest.hexdigest()


def private_names(unit: Unit) -> set[str]:
    """What a source declares in its unnamed namespaces."""
    parts = re.findall(
        r"^namespace \{$(.*?)^\}  // namespace$", unit.source.read_text(), re.M | re.S
    )
    declared = re.compile(r"^\w[^(={\n]*?(\w+)(?: final)?(?:[({]| [={]| : )", re.M)
    return {name for part in parts for name in declared.findall(part)}


def stands_alone(unit: Unit) -> bool:
    """Highway compiles a source many times, and LibTorch cannot follow Qt Test's macros."""
    text = unit.source.read_text()
    return "HWY_TARGET_INCLUDE" in text or (
        "<torch/" in text and unit.source.is_relative_to(ROOT / "tests")
    )


def batches_of(units: list[Unit]) -> list[list[Unit]]:
    """Reading the libraries' headers is most of the work on a file, so files with the same flags
    are checked as one, unless one uses a name that is private to an earlier one."""
    batches: list[tuple[list[Unit], set[str]]] = []
    alone = [unit for unit in units if stands_alone(unit)]
    for unit in sorted(set(units) - set(alone), key=lambda unit: unit.source):
        names = private_names(unit)
        code = re.sub(r'//.*|"[^"\n]*"', "", unit.source.read_text())
        used = set(re.findall(r"(?<![\w.>:])\w+", code))
        for batch, taken in batches:
            if batch[0].flags == unit.flags and len(batch) < BATCH and not used & taken:
                batch.append(unit)
                taken |= names
                break
        else:
            batches.append(([unit], names))
    return sorted((batch for batch, _ in batches), key=len, reverse=True) + [[u] for u in alone]


def faults_of(check: Check, file: Path, unit: Unit) -> str:
    run = subprocess.run(check.command_of(file, unit), capture_output=True, text=True, check=False)
    return "" if run.returncode == 0 else f"{run.stdout}{run.stderr}Exit code {run.returncode}"


def faults_of_joined(check: Check, batch: list[Unit], folder: Path) -> str:
    """The sources are pasted and not included, as some checks only look at the main file.
    `folder` has the linter's settings in the places that they have in the checkout."""
    first = batch[0]
    top = first.source.relative_to(ROOT).parts[0]
    file = folder / top / f"{stamp_of(check, first).name}.cpp"
    file.write_text("".join(unit.source.read_text() for unit in batch))
    beside = {f"-iquote{unit.source.parent}" for unit in batch}
    return faults_of(check, file, replace(first, flags=(*first.flags, *beside)))


def failures_in(check: Check, batch: list[Unit], folder: Path) -> int:
    """Only a file's own check can fail it."""
    joined = len(batch) > 1 and faults_of_joined(check, batch, folder)
    failures = 0
    for unit in batch:
        if joined != "" and (faults := faults_of(check, unit.source, unit)):
            print(f"{check.name} fails on {unit.source.relative_to(ROOT)}\n{faults}", flush=True)
            failures += 1
        else:
            stamp_of(check, unit).touch()
    if joined and not failures:
        print(f"{check.name} is slow on files that only pass apart:\n{joined[:1500]}", flush=True)
    return failures


def check_units(check: Check, units: list[Unit], folder: Path) -> bool:
    for name in FOLDERS:
        (folder / name).mkdir(exist_ok=True)
    for name in TIDY_SETTINGS:
        shutil.copy(ROOT / name, folder / name)
    batches = batches_of([unit for unit in units if not stamp_of(check, unit).exists()])
    with ThreadPoolExecutor(os.process_cpu_count()) as pool:
        failures = sum(pool.map(lambda batch: failures_in(check, batch, folder), batches))
    print(f"{check.name}: {len(units) - failures} of {len(units)} files are clean", flush=True)
    return failures == 0


TIDY = Check("clang-tidy", tidy_command)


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
            oldest = Check("GCC 12 with Qt 6.4", functools.partial(oldest_command, folder))
            # That build has no LibTorch.
            portable = [unit for unit in units if "neural" not in unit.source.parent.name]
            verdicts.append(check_units(oldest, portable, folder))
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
