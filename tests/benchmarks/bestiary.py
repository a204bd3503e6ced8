"""Writes a reference book of made-up monsters: many short entries, each with a small wide table."""

import random

SYLLABLES = ["ar", "bo", "dun", "eth", "gor", "ith", "ka", "lum", "mor", "nix", "or", "thra", "ul"]
SENTENCES = [
    "It lairs in wet caves, and comes out only when the river is low.",
    "A hit with both claws pins the target until it spends a round to break free.",
    "Fire frightens it, and it checks morale whenever it is burnt.",
    "Old ones hoard glass, bells and anything else that rings.",
    "It can smell iron at sixty paces.",
    "Hunters say that it never crosses the same ford twice, and set their snares to suit.",
]
HEADINGS = ["AC", "HD", "HP", "Move", "Att", "Dmg", "Save", "Mor", "Al", "XP", "No.", "Loot"]


def monster(chance):
    name = "".join(chance.choices(SYLLABLES, k=3)).title()
    row = " | ".join(str(chance.randint(1, 30)) for _ in HEADINGS)
    table = f"| {' | '.join(HEADINGS)} |\n|{'---|' * len(HEADINGS)}\n| {row} |"
    paragraphs = [
        " ".join(chance.choices(SENTENCES, k=chance.randint(1, 6)))
        for _ in range(chance.choice([1, 1, 1, 2, 2, 4]))
    ]
    return "\n\n".join([f"## {name}", "---", table, *paragraphs])


def write_bestiary(folder, monsters=400):
    chance = random.Random(1)
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "1-using.md").write_text(f"# Using this book\n\n{' '.join(SENTENCES)}\n")
    entries = [monster(chance) for _ in range(monsters)]
    (folder / "2-monsters.md").write_text("\n\n".join(["# Monsters", *entries]) + "\n")
