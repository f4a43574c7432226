"""Joins the JSON files of the folder above, one for each subject, into one OpenAPI description.

Usage: merge.py [OUTPUT DEPFILE]. With no arguments it prints the description.
"""

import json
import sys
from pathlib import Path

FOLDER = Path(__file__).resolve().parent.parent


def merge(whole, part, where):
    for key, value in part.items():
        if key not in whole:
            whole[key] = value
        elif isinstance(value, dict):
            merge(whole[key], value, f"{where}/{key}")
        else:
            sys.exit(f"{where}/{key} is described twice.")


def main(output=None, depfile=None):
    files = sorted(FOLDER.glob("*.json"), key=lambda file: (file.stem != "common", file.stem))
    whole = {}
    for file in files:
        merge(whole, json.loads(file.read_text(encoding="utf-8")), f"{file.name}#")
    text = json.dumps(whole, indent=2) + "\n"
    if output is None:
        sys.stdout.write(text)
        return
    Path(output).write_text(text, encoding="ascii")
    # The folder is listed too: its time changes when a file is added or removed.
    paths = [str(path).replace(" ", "\\ ") for path in [output, FOLDER, *files]]
    Path(depfile).write_text(f"{paths[0]}: {' '.join(paths[1:])}\n", encoding="utf-8")


main(*sys.argv[1:])
