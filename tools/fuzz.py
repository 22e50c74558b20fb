"""Runs libFuzzer on each parser in tests/fuzz/targets, under ASan and UBSan. Run it as `./dev fuzz`."""

import argparse
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
FUZZER = ROOT / "build-sanitize" / "tests" / "fuzzer"
OUTPUT = ROOT / "build-sanitize" / "fuzz"
TARGET_NAME = re.compile(r'^    \{"(\w+)",', re.MULTILINE)
SUMMARY_LINE = re.compile(r"^(?:Done|SUMMARY|broken promise|artifact_prefix).*", re.MULTILINE)


def parser_names() -> list[str]:
    files = sorted((ROOT / "tests" / "fuzz" / "targets").glob("*.cpp"))
    return [name for file in files for name in TARGET_NAME.findall(file.read_text())]


def fuzz(name: str, seconds: int) -> bool:
    corpus, log = OUTPUT / "corpus" / name, OUTPUT / f"{name}.log"
    corpus.mkdir(parents=True, exist_ok=True)
    environment = os.environ | {"TRICHORD_FUZZ_TARGET": name, "TRICHORD_FUZZ_CORPUS": str(corpus),
                                "UBSAN_OPTIONS": "print_stacktrace=1"}
    limits = [f"-max_total_time={seconds}", "-timeout=30", "-rss_limit_mb=3000"]
    with log.open("w") as stream:
        status = subprocess.run([FUZZER, *limits, f"-artifact_prefix={OUTPUT}/{name}-", corpus],
                                env=environment, stdout=stream, stderr=stream, check=False).returncode
    summary = SUMMARY_LINE.findall(log.read_text(errors="replace"))
    print(f"{name}: {'ok' if status == 0 else f'FAILED, see {log}'}", *summary, sep="\n  ", flush=True)
    return status == 0


def main() -> int:
    targets = parser_names()
    parser = argparse.ArgumentParser(prog="./dev fuzz", description="Fuzzes parsers under ASan and UBSan.")
    parser.add_argument("parsers", nargs="*", metavar="PARSER", help=f"all by default: {', '.join(targets)}")
    parser.add_argument("--seconds", type=int, default=600, help="for each parser (default 600)")
    parser.add_argument("--jobs", type=int, default=os.cpu_count() or 1, help="how many run at once")
    arguments = parser.parse_args()
    names = arguments.parsers or targets
    if unknown := [name for name in names if name not in targets]:
        parser.error(f"no parser {unknown[0]}; there are {', '.join(targets)}")
    with ThreadPoolExecutor(arguments.jobs) as pool:
        passed = list(pool.map(lambda name: fuzz(name, arguments.seconds), names))
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
