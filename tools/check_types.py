"""Have gcc and clang read each of the project's sources in a compile_commands.json, strictly."""

import json
import os
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
FOLDERS = [ROOT / name for name in ("src", "tests", "bench", "examples")]
COMPILERS = {".c": ["gcc", "clang"], ".cpp": ["g++", "clang++"]}


def commands(entry: dict[str, str]) -> list[list[str]]:
    source = Path(entry["file"]).resolve()
    if not any(source.is_relative_to(folder) for folder in FOLDERS):
        return []
    words = shlex.split(entry["command"])
    flags = words[1 : words.index("-o")]
    strict = [*flags, "-Wall", "-Wextra", "-Werror", str(source)]
    gcc, clang = COMPILERS[source.suffix]
    # With -fsyntax-only, gcc would miss what is unused or falls through.
    return [[gcc, *strict, "-S", "-o", "-"], [clang, *strict, "-fsyntax-only"]]


def passes(command: list[str]) -> bool:
    return subprocess.run(command, check=False, stdout=subprocess.DEVNULL).returncode == 0


def main() -> int:
    entries = json.loads(Path(sys.argv[1]).read_text())
    jobs = [command for entry in entries for command in commands(entry)]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = list(pool.map(passes, jobs))
    return 0 if results and all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
