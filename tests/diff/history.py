"""A small book with a past."""

import json
import subprocess

from tests.rules.loading import POOLS
from tests.support import require_program

RULES = "tables/game/rules.yaml"
DERIVED = """
derived:
  odds:
    title: Chance to hit
    rows: {pool: 1..6}
    columns: {ac: 9..7}
    cell: chance(hits(pool, ac))
claims:
  - {formula: "chance(hits(5, 8))", equals: 86%}
"""
FIGHTING = """# Fighting

Five dice hit a goblin
{{ chance("hits(5, 8)") }} of the time. You need {{ value("hit_target") }}.

{{ table("odds") }}
"""


def write_game(project, outputs="handbook: {cover: false, contents: 0}"):
    project.write("content/game/book.yaml", f"title: Game\noutputs: {{{outputs}}}\n")
    project.write("content/game/1.md", "# Opening\n\nWelcome.")
    project.write("content/game/2.md", FIGHTING)
    project.write(RULES, POOLS + DERIVED)


def git(folder, *words, input=None):
    who = ["-c", "user.name=Tester", "-c", "user.email=tester@example.com"]
    command = [require_program("git"), "-C", folder, *who, *words]
    done = subprocess.run(command, check=True, capture_output=True, text=True, input=input)
    return done.stdout.strip()


def commit(folder):
    git(folder, "add", "-A")
    git(folder, "commit", "-m", "First printing")


def edit(project, path, old, new):
    text = (project.root / path).read_text()
    assert old in text
    project.write(path, text.replace(old, new).encode())


def tweak(project):
    edit(project, RULES, "[6, 2]", "[6, 3]")


def diff(project, *words):
    outcome = project.run("diff", "--json", *words)
    assert outcome.status == 0, outcome.err
    return json.loads(outcome.out)


def typed_changes(data):
    return [(c["table"], c["row"], c["old"], c["new"]) for c in data["changes"] if not c["derived"]]
