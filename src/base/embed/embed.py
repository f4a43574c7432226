"""Writes a folder, or one file, as the C source of a `struct embedded_folder` (embedded.h).

Usage: embed.py OUTPUT DEPFILE SYMBOL PATH
"""

import os
import re
import sys
from pathlib import Path

BYTES_PER_LINE = 64


def is_wanted(path):
    """Leaves out hidden files, editors' backups, and what only the build's tools read."""
    if path.suffix in (".checkpoint", ".run", ".unfinished"):  # left by noughts tune
        return False
    return not re.search(r"^[.#]|~$|\.d\.ts$|^(meson\.build|[jt]sconfig\.json)$", path.name)


def walk(path):
    yield path
    if path.is_dir():
        for child in filter(is_wanted, path.iterdir()):
            yield from walk(child)


def literal(data):
    escaped = ["\\%03o" % byte for byte in data]
    starts = range(0, len(data) + 1, BYTES_PER_LINE)
    return "\n".join('"%s"' % "".join(escaped[at : at + BYTES_PER_LINE]) for at in starts)


def c_source(symbol, files):
    lines = ['#include "base/embed/embedded.h"']
    rows = []
    for number, name in enumerate(sorted(files)):
        data = files[name].read_bytes()
        lines.append(f"static _Alignas(64) const unsigned char file_{number}[] = {literal(data)};")
        rows.append(f"{{{literal(name)}, file_{number}, {len(data)}}},")
    lines += ["static const struct embedded_file files[] = {", *rows, "};"]
    lines.append(f"const struct embedded_folder {symbol} = {{files, {len(rows)}}};\n")
    return "\n".join(lines)


def make_rule(output, paths):
    """Folders are listed too: their times change when a file is added or removed."""
    words = [re.sub(r"([ #])", r"\\\1", str(path)).replace("$", "$$") for path in [output, *paths]]
    return f"{words[0]}: {' '.join(words[1:])}\n"


def main(output, depfile, symbol, source):
    root = Path(source)
    paths = list(walk(root))
    base = root if root.is_dir() else root.parent
    files = {os.fsencode(path.relative_to(base)): path for path in paths if path.is_file()}
    if not files:
        sys.exit(f"There is no file to embed at {root}.")
    Path(output).write_text(c_source(symbol, files), encoding="ascii")
    Path(depfile).write_bytes(os.fsencode(make_rule(output, paths)))


main(*sys.argv[1:])
