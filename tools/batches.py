"""Groups sources that can be compiled as one, since nearly all of a compiler's time goes on the headers that they share.

Given sources as arguments, it prints each one's batch number, as a CMake list.
"""

import re
import sys
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BATCH_SIZE = 20
QUOTED_INCLUDE = re.compile(r'^\s*#\s*include\s+"([^"]+)"', re.MULTILINE)
COMMENT_OR_STRING = re.compile(r'//.*|"(?:\\.|[^"\\\n])*"')
# What these switch on would last into the next source.
DIRECTIVE = re.compile(r"^\s*#\s*(define|pragma|if)", re.MULTILINE)
# Types, constants and functions.
FILE_LEVEL_NAME = re.compile(
    r"^(?:struct|class|enum class|enum|using) (?!namespace|enum)(\w+)"
    r"|^(?!namespace|using|TEST|INSTANTIATE)[\w\[][^=(\n]*[ &*](\w+)(?: =|\(|\{|;)", re.MULTILINE)


@cache
def direct_includes(file: Path) -> list[Path]:
    names = QUOTED_INCLUDE.findall(file.read_text())
    return [folder / name for name in names for folder in (ROOT, file.parent) if (folder / name).is_file()]


@cache
def with_includes(source: Path) -> list[Path]:
    found, seen = [source], {source}
    for file in found:
        found += [header for header in direct_includes(file) if header not in seen]
        seen.update(direct_includes(file))
    return found


@cache
def code_of(file: Path) -> str:
    return COMMENT_OR_STRING.sub("", file.read_text())


def names_in(code: str) -> set[str]:
    return {name for match in FILE_LEVEL_NAME.findall(code) for name in match if name}


@cache
def declared_by(header: Path) -> set[str]:
    return names_in(code_of(header))


@dataclass
class Batch:
    sources: list[Path] = field(default_factory=list)
    private_names: set[str] = field(default_factory=set)
    used_names: set[str] = field(default_factory=set)


def batch_of_one(source: Path) -> Batch:
    code = code_of(source)
    declared = set().union(*map(declared_by, with_includes(source)[1:]))
    unnamed = "\n".join(re.findall(r"^namespace \{$(.*?)^\} $", code, re.MULTILINE | re.DOTALL))
    # A member's name cannot be mistaken for anything at file level.
    used = set(re.findall(r"(?<![.>:\w])\w+", code))
    return Batch([source], names_in(unnamed) | (names_in(code) - declared), used | declared)


def batches(sources: list[Path]) -> list[list[Path]]:
    """No source so much as mentions a name that another in its batch keeps to itself."""
    groups: list[Batch] = []
    alone = [source for source in sources if DIRECTIVE.search(code_of(source))]
    for one in (batch_of_one(source) for source in sources if source not in alone):
        for group in groups:
            clash = one.private_names & group.used_names or group.private_names & one.used_names
            if len(group.sources) < BATCH_SIZE and not clash:
                group.sources += one.sources
                group.private_names |= one.private_names
                group.used_names |= one.used_names
                break
        else:
            groups.append(one)
    return [group.sources for group in groups] + [[source] for source in alone]


if __name__ == "__main__":
    given = [Path(argument).resolve() for argument in sys.argv[1:]]
    numbers = {source: number for number, batch in enumerate(batches(given)) for source in batch}
    print(";".join(str(numbers[source]) for source in given), end="")
