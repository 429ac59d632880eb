"""Fails if two modules of a crate import each other, directly or through others.

A module that imports from its parent, while the parent imports from it, is such a cycle too.
"""

import graphlib
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

Module = tuple[str, ...]

COMMENT_OR_STRING = re.compile(r"""//[^\n]*|'\\?"'|"(?:\\.|[^"\\])*["]""", re.DOTALL)
INLINE_MODULE = re.compile(r"^mod \w+ \{$.*?^\}$", re.DOTALL | re.MULTILINE)
USE = re.compile(r"\buse ([^;]+);")
PATH = re.compile(r"(?<![\w:$])\w+(?:::\w+)+")


def expand(tree: str) -> Iterator[str]:
    """The paths of a `use` tree such as `a::{b, c::{d, e}}`."""
    while group := re.search(r"([\w:]*)\{([^{}]*)\}", tree):
        paths = (
            group[1] + leaf.strip() for leaf in group[2].split(",") if leaf.strip()
        )
        tree = tree.replace(group[0], ",".join(paths), 1)
    yield from (path.split(" as ")[0].strip() for path in tree.split(","))


def resolve(path: str, importer: Module, modules: set[Module]) -> Module:
    """The innermost module that `path` names. That is `importer` if it leads out of the crate."""
    found = importer
    for word in path.split("::"):
        if word == "crate":
            found = ()
        elif word == "super":
            found = found[:-1]
        elif (*found, word) in modules:
            found = (*found, word)
        else:
            break
    return found


def find_cycle(source: Path) -> list[Module]:
    files = {
        path.relative_to(source).with_suffix("").parts: path
        for path in source.rglob("*.rs")
    }
    files = {
        () if name in {("lib",), ("main",)} else name: path
        for name, path in files.items()
    }
    imports: dict[Module, set[Module]] = defaultdict(set)
    for importer, file in files.items():
        if file.stem == "tests":
            continue
        code = INLINE_MODULE.sub("", COMMENT_OR_STRING.sub("", file.read_text()))
        used = [path for tree in USE.findall(code) for path in expand(tree)]
        for path in used + PATH.findall(USE.sub("", code)):
            imported = resolve(path, importer, set(files))
            if imported != importer:
                # Compared where their paths part, so that a folder counts as one module too.
                shared = 0
                while importer[shared : shared + 1] == imported[shared : shared + 1]:
                    shared += 1
                imports[importer[: shared + 1]].add(imported[: shared + 1])
    try:
        graphlib.TopologicalSorter(imports).prepare()
    except graphlib.CycleError as error:
        return list(reversed(error.args[1]))
    return []


def main() -> int:
    status = 0
    for source in sys.argv[1:]:
        if cycle := find_cycle(Path(source)):
            names = ("::".join(module) or "the root" for module in cycle)
            print(f"{source}: these import each other: {' -> '.join(names)}")
            status = 1
    return status


if __name__ == "__main__":
    sys.exit(main())
