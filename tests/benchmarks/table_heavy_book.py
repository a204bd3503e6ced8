"""Writes a rulebook that is mostly tables. Each chapter is about seven A5 pages."""

import random

WORDS = """
ancient arrow barrow beast blade bridge candle cavern charm cinder crown dagger damage danger
dragon ember feast forest frost goblin granite harbour hollow hunter iron journey keeper lantern
marsh merchant mirror morale mountain oath oracle pilgrim poison potion quarry raven relic river
rumour scholar shadow shield silver spirit storm temple thunder torch tower traveller treasure
venom village warden weather wizard wound a an and at by each for from if in is may of on or the
to when with
"""


def write_table_heavy_book(root, chapters=30):
    chance, vocabulary = random.Random(chapters), WORDS.split()

    def words(low, high):
        return " ".join(chance.choices(vocabulary, k=chance.randint(low, high))).capitalize()

    def paragraph():
        sentences = [f"{words(7, 16)}." for _ in range(chance.randint(3, 5))]
        term, other = chance.choice(vocabulary[:60]), chance.randrange(chapters)
        sentences.insert(1, f'Mind the **{words(1, 2)}** and the {{{{ term("{term}") }}}}.')
        return " ".join([*sentences, f'See {{{{ ref("chapter-{other}") }}}}.'])

    content, tables = root / "content/heavy", root / "tables/heavy"
    for folder in content, tables:
        folder.mkdir(parents=True, exist_ok=True)
    (content / "book.yaml").write_text("title: The Heavy Book\n")
    for c in range(chapters):
        chapter, typed, derived = [f"# {words(2, 3)} {{#chapter-{c}}}"], ["tables:"], ["derived:"]
        for t in range(3):
            name = f"{c}_{t}"
            typed += [f"  finds_{name}:", f"    title: {words(2, 4)}", "    roll: d20"]
            typed += ["    columns: [d20, Find, Where, Worth]", "    rows:"]
            typed += [
                f"      - [{row}, {words(2, 4)}, {words(1, 2)}, {chance.randint(1, 999)} gp]"
                for row in range(1, 21)
            ]
            derived += [f"  odds_{name}:", f"    title: {words(2, 4)}", "    format: percent"]
            derived += ["    rows: {pool: 1..12}", "    columns: {need: 1..8}"]
            pool = f"pool of (d10 // {3 + t})"
            derived += [f"    cell: chance({pool} + {c % 3} >= need * {2 + c % 2})"]
            for kind in "finds", "odds":
                chapter += [
                    f"## {words(2, 3)}",
                    paragraph(),
                    f'{{{{ table("{kind}_{name}") }}}}',
                    paragraph(),
                ]
        (content / f"{c:03}.md").write_text("\n\n".join(chapter) + "\n")
        (tables / f"{c:03}.yaml").write_text("\n".join([*typed, *derived]) + "\n")
