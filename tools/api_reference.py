"""Write docs/reference/api.md from the public headers. With --check, fail if it is out of date."""

import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PAGE = ROOT / "docs" / "reference" / "api.md"
INTRODUCTION = """# API reference

Everything that `#include <lathe.h>` gives a script. `make docs` writes this page from the headers.
[Scripting](../basics/scripting.md) explains how the parts fit together.
"""


def public_part(header: str) -> str:
    """A header's declarations and comments, without bodies or the macros' machinery."""
    text = header.split("// The rest is the macros' machinery.")[0]
    text = re.sub(r"// What the macros? above calls?\..*?(\n\n|\Z)", "", text, flags=re.S)
    text = re.sub(r"#define LT_TYPE_OPTIONS.*?\n\n", show_options, text, flags=re.S)
    text = re.sub(r"^(#define \w+\([^)]*\))(.*\\\n)*.*$", r"\1", text, flags=re.M)
    text = re.sub(r"^static inline (.*?) \{\n.*?^\}", r"\1;", text, flags=re.S | re.M)
    text = re.sub(r"^    struct Lt\w+ \{\n.*?^    \} \* \w+_;\n", "", text, flags=re.S | re.M)
    text = re.sub(r"^    [^/\n]*\w_(\[\w+\])?;.*\n", "", text, flags=re.M)
    text = re.sub(r"\s+LT_PRINTF\(\d\)|#pragma once\n|#include .*\n", "", text)
    return re.sub(r"\n+(\n\})", r"\1", re.sub(r"\n{3,}", "\n\n", text)).strip()


def show_options(match: re.Match[str]) -> str:
    lines = [line.rstrip("\\ ") for line in match.group(0).strip().split("\n")[1:]]
    return "struct {\n" + "\n".join(lines) + "\n};\n\n"


def section(name: str) -> str:
    text = (ROOT / "include" / "lathe" / name).read_text()
    summary, body = text.split("#pragma once\n", 1)
    words = " ".join(line[2:].strip() for line in summary.strip().split("\n"))
    return f"## {name}\n\n{words}\n\n```h\n{public_part(body)}\n```\n"


def page() -> str:
    names = re.findall(r'#include "lathe/(.*)"', (ROOT / "include" / "lathe.h").read_text())
    contents = " · ".join(f"[{name[:-2]}](#{name.replace('.', '')})" for name in names)
    return "\n".join([INTRODUCTION, contents + "\n", *map(section, names)])


def main() -> int:
    if sys.argv[1:] != ["--check"]:
        PAGE.write_text(page())
    elif not PAGE.exists() or PAGE.read_text() != page():
        print("docs/reference/api.md is out of date; run `make docs`", file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
