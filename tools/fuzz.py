"""Fuzzes the parsers with libFuzzer, under ASan and UBSan. Run it as `./dev fuzz`.

Each file in tests/fuzz/targets becomes one fuzzer. The ordinary build's symbols say which sources it needs, and only
those are compiled again.
"""

import argparse
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from lint import ROOT, compiler_options

BUILD = ROOT / "build"
OUTPUT = BUILD / "fuzz"
ENTRY = ROOT / "tests" / "fuzz" / "fuzzer_entry.cpp"
OBJECT_FOLDERS = ("trichord_core", "trichord_importers", "trichord_test_support", "fuzz_tests")
SANITIZERS = "-fsanitize=address,undefined -fno-sanitize-recover=all"
TARGET_NAME = re.compile(r'^    \{"(\w+)",', re.MULTILINE)


def output_of(*words: str | Path) -> str:
    return subprocess.run(words, check=True, capture_output=True, text=True).stdout


def target_files() -> dict[str, Path]:
    files = sorted((ENTRY.parent / "targets").glob("*.cpp"))
    return {name: file for file in files for name in TARGET_NAME.findall(file.read_text())}


class Symbols:
    """Which source defines each symbol, and which symbols each source leaves undefined."""

    def __init__(self) -> None:
        self.owners: dict[str, Path] = {}
        self.needs: dict[Path, list[str]] = {}
        for name in OBJECT_FOLDERS:
            folder = next(BUILD.glob(f"*/CMakeFiles/{name}.dir"))
            for built in folder.rglob("*.cpp.o"):
                source = ROOT / folder.parent.parent.name / built.relative_to(folder).with_suffix("")
                if source.exists():
                    self.add(source, output_of("nm", "--portability", "--extern-only", built))

    def add(self, source: Path, listing: str) -> None:
        entries = [line.split()[:2] for line in listing.splitlines()]
        self.needs[source] = [symbol for symbol, kind in entries if kind == "U"]
        self.owners.update({symbol: source for symbol, kind in entries if kind in "TDBR"})

    def sources_for(self, roots: list[Path]) -> list[Path]:
        found = list(roots)
        for source in found:
            found += {self.owners[symbol] for symbol in self.needs[source] if symbol in self.owners} - set(found)
        return sorted(found)


def libraries() -> list[str]:
    commands = output_of("ninja", "-C", BUILD, "-t", "commands", "-s", "trichord_core", "trichord_importers",
                         "lib/libtrichord_core.so", "lib/libtrichord_importers.so")
    return sorted({word for word in commands.split() if re.match(r"-l\w+$|/.*/lib\w[^/]*\.(so[.\d]*|a)$", word)})


def build_fuzzers(files: set[Path], jobs: int) -> None:
    options, symbols = compiler_options(), Symbols()
    needed = {file: symbols.sources_for([file, ENTRY]) for file in files}
    lines = [
        "rule compile",
        f"  command = clang++-16 $options -O1 -g1 -UNDEBUG -D_GLIBCXX_ASSERTIONS -fsanitize=fuzzer-no-link {SANITIZERS}"
        " -MD -MF $out.d -c $in -o $out",
        "  depfile = $out.d",
        "  deps = gcc",
        "rule link",
        f"  command = clang++-16 -fsanitize=fuzzer {SANITIZERS} $in -o $out {' '.join(libraries())}",
    ]
    for source in sorted(set().union(*needed.values())):
        name = source.relative_to(ROOT)
        lines += [f"build objects/{name}.o: compile ../../{name}",
                  f"  options = {shlex.join(options[source]).replace('$', '$$')}"]
    for file, sources in needed.items():
        lines.append(f"build {file.stem}: link " + " ".join(f"objects/{each.relative_to(ROOT)}.o" for each in sources))
    OUTPUT.mkdir(exist_ok=True)
    (OUTPUT / "build.ninja").write_text("\n".join(lines) + "\n")
    if subprocess.run(["ninja", "-C", OUTPUT, f"-j{jobs}"], check=False).returncode != 0:
        sys.exit(1)


def fuzz(name: str, file: Path, seconds: int) -> bool:
    corpus, log = OUTPUT / "corpus" / name, OUTPUT / f"{name}.log"
    corpus.mkdir(parents=True, exist_ok=True)
    environment = os.environ | {"TRICHORD_FUZZ_TARGET": name, "TRICHORD_FUZZ_CORPUS": str(corpus)}
    limits = [f"-max_total_time={seconds}", "-timeout=30", "-rss_limit_mb=3000"]
    with log.open("w") as stream:
        status = subprocess.run([OUTPUT / file.stem, *limits, f"-artifact_prefix={OUTPUT}/{name}-", corpus],
                                env=environment, stdout=stream, stderr=stream, check=False).returncode
    summary = re.findall(r"^(?:Done|SUMMARY|broken promise|artifact_prefix).*", log.read_text(errors="replace"), re.MULTILINE)
    print(f"{name}: {'ok' if status == 0 else f'FAILED, see {log}'}", *summary, sep="\n  ", flush=True)
    return status == 0


def main() -> int:
    targets = target_files()
    parser = argparse.ArgumentParser(prog="./dev fuzz", description="Fuzzes parsers under ASan and UBSan.")
    parser.add_argument("parsers", nargs="*", metavar="PARSER", help=f"all by default: {', '.join(targets)}")
    parser.add_argument("--seconds", type=int, default=600, help="for each parser (default 600)")
    parser.add_argument("--jobs", type=int, default=os.cpu_count() or 1, help="how many run at once")
    arguments = parser.parse_args()
    names = arguments.parsers or list(targets)
    if unknown := [name for name in names if name not in targets]:
        parser.error(f"no parser {unknown[0]}; there are {', '.join(targets)}")
    build_fuzzers({targets[name] for name in names}, arguments.jobs)
    with ThreadPoolExecutor(arguments.jobs) as pool:
        passed = list(pool.map(lambda name: fuzz(name, targets[name], arguments.seconds), names))
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
