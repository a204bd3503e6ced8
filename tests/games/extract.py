"""Extracts the figures of each game's source documents into `<game>/source.json`.

    python -m tests.games.extract FOLDER_OF_DOCUMENTS [GAME…]

`<game>/extract.yaml` says what to take from each document: under `tables`, a name for every table
in it, in order; under `figures`, patterns whose groups pick figures out of its prose.
"""

import json
import re
import sys
from itertools import groupby
from pathlib import Path

import yaml

HERE = Path(__file__).resolve().parent
GAMES = sorted(recipe.parent.name for recipe in HERE.glob("*/extract.yaml"))
LONGEST_COMMA_CELL = 3
"""In words. Past that, a line with commas is a sentence."""


def _kind(line):
    if line.startswith("|"):
        return "|"
    if "\t" in line:
        return "\t"
    if "," in line and all(len(cell.split()) <= LONGEST_COMMA_CELL for cell in line.split(",")):
        return ","
    return None


def _tables_in_run(lines, separator):
    rows = [[cell.strip() for cell in line.strip("|").split(separator)] for line in lines]
    if separator != "|":
        return [rows] if len(rows) > 1 else []
    # Two pipe tables may touch: each starts on the line above its rule.
    rules = [n for n, row in enumerate(rows) if all(re.fullmatch(":?-+:?", cell) for cell in row)]
    ends = [rule - 1 for rule in rules[1:]] + [len(rows)]
    return [[rows[rule - 1], *rows[rule + 1 : end]] for rule, end in zip(rules, ends, strict=True)]


def find_tables(text):
    """Every pipe, tab or comma table, as rows of cells with the headings first."""
    runs = groupby(text.splitlines(), _kind)
    return [table for kind, lines in runs if kind for table in _tables_in_run(lines, kind)]


def find_figures(text, pattern):
    matches = list(re.finditer(pattern, text))
    if len(matches) != 1:
        raise ValueError(f"`{pattern}` matches {len(matches)} times, not once")
    return list(matches[0].groups())


def extract(game, folder):
    recipe = yaml.safe_load((HERE / game / "extract.yaml").read_text("utf-8"))
    tables, figures = {}, {}
    for document, wanted in recipe.items():
        text = (folder / document).read_text("utf-8")
        # Strict, so that no table of a source goes unnamed and untested.
        tables |= zip(wanted.get("tables", []), find_tables(text), strict=True)
        for name, pattern in wanted.get("figures", {}).items():
            figures[name] = find_figures(text, pattern)
    return {"tables": tables, "figures": figures}


def as_json(extracted):
    """With a line for each row, so that the file reads and compares as tables do."""

    def dump(value):
        return json.dumps(value, ensure_ascii=False)

    def lines(entries, depth):
        return ",".join(f"\n{'  ' * depth}{entry}" for entry in entries) + f"\n{'  ' * (depth - 1)}"

    tables = [f"{dump(k)}: [{lines(map(dump, v), 3)}]" for k, v in extracted["tables"].items()]
    figures = [f"{dump(k)}: {dump(v)}" for k, v in extracted["figures"].items()]
    sections = [f'"tables": {{{lines(tables, 2)}}}', f'"figures": {{{lines(figures, 2)}}}']
    return f"{{{lines(sections, 1)}}}\n"


def main(folder, *games):
    for game in games or GAMES:
        (HERE / game / "source.json").write_text(as_json(extract(game, Path(folder))), "utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
