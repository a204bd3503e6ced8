"""Whatever was edited, built and dropped in before, a whole build leaves what a clean one would."""

import random
import shutil

import pytest

from tests.support import picture

STEPS = 22
BUILDS = [
    ["build"],
    ["build"],
    ["build", "--edition", "home"],
    ["build", "--edition", "press"],
    ["build", "--only", "web"],
    ["build", "--only", "sheet,pdf", "--edition", "home"],
    ["build", "--set", "bonus=3"],
    ["build", "--variant", "easy"],
    ["build", "--draft", "--paper", "a5"],
    ["publish", "--editions", "home"],
    ["diff", "--report", "--set", "bonus=4"],
]
USERS_PATHS = ["notes.txt", "{}.zip", "{}/handbook-home.pdf", "{}/web/mine.css", "{}-gm/sheet.pdf"]


def files(folder):
    found = (path for path in folder.rglob("*") if path.is_file() and path.name != "lock")
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in found}


class History:
    """A project and its author, who keeps track of the files that are theirs."""

    def __init__(self, project, seed):
        self.project, self.random, self.out = project, random.Random(seed), project.root / "build"
        self.id, self.edits, self.has_gm, self.has_sheet, self.is_hidden = "game", 0, 1, 1, 0
        self.mine = {}
        self.save()

    def save(self):
        outputs = (
            "handbook: {cover: false, contents: 0, paper: a6}" + ", sheet: {}" * self.has_sheet
        )
        variants = "easy: {set: {bonus: 2}}" + ", gm: {gm: true}" * self.has_gm
        lore = f"![Map](map{self.edits % 2}.png)"
        sources = {
            "book.yaml": f"title: Game\noutputs: {{{outputs}}}\nvariants: {{{variants}}}",
            "sheet.yaml": f"sections: [fields: {{name{self.edits}: line}}]",
            "rules.md": f'# Rules\n\nEdit {self.edits}: add {{{{ value("bonus") }}}}.\n\n'
            + (f"> [!gm]\n> {lore}" if self.is_hidden else lore),
            f"map{self.edits % 2}.png": picture(20 + self.edits, 20),
        }
        for name, content in sources.items():
            self.project.write(f"content/{self.id}/{name}", content)
        self.project.write(f"tables/{self.id}/options.yaml", "options: {bonus: {default: 1}}")

    def edit(self):
        setting = self.random.choice(["has_gm", "has_sheet", "is_hidden", "id", None])
        if setting == "id":
            old, self.id = self.id, f"game{self.edits}"
            for top in self.project.root / "content", self.project.root / "tables":
                (top / old).rename(top / self.id)
        elif setting:
            setattr(self, setting, 1 - getattr(self, setting))
        self.edits += 1
        self.save()

    def drop_in(self):
        """A file of the author's own, or one of ours that they have changed."""
        ours = [p for p in files(self.out) if ".rulewright" not in p and p != "index.html"]
        paths = [path.format(self.id) for path in USERS_PATHS]
        path = self.random.choice(self.random.choice([paths, sorted(ours) or paths]))
        self.mine[path] = f"mine {self.random.random()}".encode()
        self.project.write(f"build/{path}", self.mine[path])

    def delete_something(self):
        """One of our files, or one of our records."""
        ours = sorted(set(files(self.out)) - set(self.mine))
        records = [path for path in ours if ".rulewright" in path]
        if ours:
            (self.out / self.random.choice(self.random.choice([ours, records or ours]))).unlink()

    def run(self, words=None):
        """If the command refuses, do as its hint says, and run it again."""
        words = words or self.random.choice(BUILDS)
        outcome = self.project.run(*words, "--jobs", "1")
        self.check_mine()
        if in_the_way := [path for path in self.mine if f"/build/{path}`" in outcome.err]:
            assert outcome.status == 1
            for path in in_the_way:
                aside = f"{path}.{self.random.random()}"
                (self.out / path).rename(self.out / aside)
                self.mine[aside] = self.mine.pop(path)
            outcome = self.project.run(*words, "--jobs", "1")
            self.check_mine()
        assert outcome.status == 0, outcome.err

    def check_mine(self):
        assert self.mine.items() <= files(self.out).items()


@pytest.mark.parametrize("seed", range(3))
def test_a_whole_build_equals_a_clean_one_and_no_byte_of_the_users_is_lost(
    project, cache_folder, seed
):
    history = History(project, seed)
    steps = [history.run, history.edit, history.drop_in, history.delete_something]
    for step in history.random.choices(steps, weights=[5, 3, 2, 1], k=STEPS):
        step()
    history.edit()
    editions = history.random.sample(["digital", "home"], history.random.randint(1, 2))
    for edition in editions:
        history.run(["build", "--edition", edition])

    shutil.rmtree(cache_folder)
    for edition in sorted(editions):
        assert project.run("build", "--edition", edition, "--out", "clean", "--jobs", 1).status == 0
    built, clean = files(history.out), files(project.root / "clean") | history.mine
    assert built.keys() == clean.keys()
    assert [path for path in built if built[path] != clean[path]] == []
