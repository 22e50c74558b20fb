"""Checks formatting, shell scripts and clang-tidy's rules. Run it as `./dev lint [FILE...]`.

A source that passed clang-tidy is skipped until it, a project header that it includes, its compiler options, the
rules or clang-tidy change. Nearly all of its time goes on library headers, so it reads several sources as one.
"""

import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

from batches import QUOTED_INCLUDE, ROOT, batches, with_includes

PASSES = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "trichord" / "lint"
TIDY = "clang-tidy-16"
SHELL_SCRIPTS = [ROOT / "dev", ROOT / ".ci" / "run"]
# Clang can read neither GCC's precompiled headers nor all of its warning and code generation options.
GCC_ONLY = re.compile(r" (-include \S*cmake_pch\S*|-W\S+|-mno-direct-extern-access|-flto\S*|-fno-fat-lto-objects)")


def project_files() -> list[Path]:
    ignored = (".", "build")
    folders = [folder for folder in ROOT.iterdir() if folder.is_dir() and not folder.name.startswith(ignored)]
    return sorted(file for folder in folders for file in folder.rglob("*") if file.suffix in (".cpp", ".h"))


def compiler_options() -> dict[Path, list[str]]:
    options: dict[Path, list[str]] = {}
    for entry in json.loads((ROOT / "build" / "compile_commands.json").read_text()):
        words = shlex.split(GCC_ONLY.sub("", entry["command"]))
        unit = Path(entry["file"])
        for source in QUOTED_INCLUDE.findall(unit.read_text()) if unit.parent.name == "Unity" else [unit]:
            options[Path(source).resolve()] = words[1 : words.index("-o")]
    return options


@cache
def tidy_identity() -> str:
    return subprocess.check_output([TIDY, "--version"], text=True).split("\n")[0] + (ROOT / ".clang-tidy").read_text()


def pass_marker(source: Path, options: list[str]) -> Path:
    parts = [tidy_identity(), str(source), *options, *(file.read_text() for file in with_includes(source))]
    return PASSES / hashlib.sha256("\0".join(parts).replace(str(ROOT), "").encode()).hexdigest()


def tidy_batches(sources: list[Path], options: dict[Path, list[str]]) -> list[list[Path]]:
    alike: dict[tuple[str, ...], list[Path]] = {}
    for source in sources:
        alike.setdefault(tuple(options[source]), []).append(source)
    # The largest first, so that no core is left to finish one alone.
    return sorted((batch for group in alike.values() for batch in batches(group)), key=len, reverse=True)


def tidy(sources: list[Path], options: list[str]) -> bool:
    markers = [pass_marker(source, options) for source in sources]
    with tempfile.NamedTemporaryFile("w", suffix=".cpp", dir=ROOT / "build") as unit:
        unit.writelines(f'#include "{source}" // NOLINT\n' for source in sources)
        unit.flush()
        run = subprocess.run([TIDY, "--quiet", unit.name, "--", *options], capture_output=True, text=True)
    if len(sources) > 1 and "clang-diagnostic-error" in run.stdout:
        # They do not compile as one, which need not be the fault of any of them.
        middle = len(sources) // 2
        return all([tidy(sources[:middle], options), tidy(sources[middle:], options)])
    names = " ".join(str(source.relative_to(ROOT)) for source in sources)
    if run.returncode != 0:
        print(f"FAILED {names}\n{run.stdout or run.stderr}", flush=True)
        return False
    print(f"ok {names}", flush=True)
    for marker in markers:
        marker.touch()
    return True


def sources_covering(files: list[Path], built: list[Path]) -> list[Path]:
    """A header is checked through a source that includes it."""
    chosen = [file for file in files if file in built]
    covered = {file for source in chosen for file in with_includes(source)}
    for header in (file for file in files if file.suffix == ".h" and file not in covered):
        includer = next((source for source in chosen + built if header in with_includes(source)), None)
        if includer is not None and includer not in chosen:
            chosen.append(includer)
    return chosen


def main(arguments: list[str]) -> int:
    everything = project_files()
    named = [Path(argument).resolve() for argument in arguments]
    for path in named:
        if not path.exists():
            print(f"lint: there is no {path}", file=sys.stderr)
            return 2
    files = [file for file in everything if not named or any(file.is_relative_to(path) for path in named)]
    options = compiler_options()
    unbuilt = [file for file in files if file.suffix == ".cpp" and file not in options]
    for file in unbuilt:
        print(f"FAILED {file.relative_to(ROOT)}: no CMake target builds it")

    results = [not unbuilt, subprocess.run(["shellcheck", *SHELL_SCRIPTS]).returncode == 0]
    if files:
        results.append(subprocess.run(["clang-format-16", "--dry-run", "--Werror", *files]).returncode == 0)
    PASSES.mkdir(parents=True, exist_ok=True)
    sources = sources_covering(files, [file for file in everything if file in options])
    stale = [source for source in sources if not pass_marker(source, options[source]).exists()]
    jobs = int(os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL") or len(os.sched_getaffinity(0)))
    with ThreadPoolExecutor(jobs) as pool:
        results += pool.map(lambda batch: tidy(batch, options[batch[0]]), tidy_batches(stale, options))
    print(f"lint: {len(files)} files, {'all clean' if all(results) else 'with faults'}")
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
