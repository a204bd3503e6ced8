import pytest
import yaml

FINDS = [
    ["1", "A brass key that hums near doors."],
    ["2", "A jar."],
    ["3", "Teeth."],
    ["4", "Ash."],
]
SAME_TABLE = {
    "wrapped": "d4 Find\n1 A brass key that\nhums near doors.\n2 A jar.\n3 Teeth.\n4 Ash.",
    "stops": "1d4 Find\n1. A brass key that\n\nhums near doors.\n2. A jar.\n3. Teeth.\n4. Ash.",
    "dashes": "d4 Find\n1 - A brass key that\nhums near doors.\n2 - A jar.\n3 - Teeth.\n4 - Ash.",
    "tabs": "d4\tFind\n1\tA brass key that\nhums near doors.\n2\tA jar.\n3\tTeeth.\n4\tAsh.",
    "own lines": "d4\nFind\n1\nA brass key that\nhums near doors.\n2\nA jar.\n3\nTeeth.\n4\nAsh.",
    "dealt": "d4 Find\n1\n2\n3\n4\nA brass key that\nhums near doors.\nA jar.\nTeeth.\nAsh.",
    "page": "d4 Find\n1 A brass key that hums near doors.\n2 A jar.\n\fd4 Find\n3 Teeth.\n4 Ash.",
    "rows": "d4 Find\nd4 Find\n1 A brass key that\nhums near doors.\n3 Teeth.\n2 A jar.\n4 Ash.",
    "mixed": "d4 Find\n1 A brass key that\nhums near doors.\n3 Teeth.\n2 A jar. 4 Ash.",
    "one line": "d4 Find\n1 A brass key that hums near doors. 2 A jar. 3 Teeth. 4 Ash.",
    "across": "d4 Find\n1 A brass key that hums near doors. 2 A jar.\n3 Teeth. 4 Ash.",
    "two columns": "d4 Find d4 Find\n1 A brass key that hums near doors. 3 Teeth.\n2 A jar. 4 Ash.",
    "two wrapped columns": (
        "d4  Find               d4  Find\n"
        "1   A brass key that   3   Teeth.\n"
        "    hums near doors.   4   Ash.\n"
        "2   A jar."
    ),
}


def imported(project, text):
    project.write("paste.txt", text.encode())
    outcome = project.run("import", "paste.txt")
    assert outcome.status == 0, outcome.err
    return yaml.load(outcome.out, yaml.BaseLoader)["tables"], outcome.err


@pytest.mark.parametrize("form", SAME_TABLE)
def test_each_way_that_a_pdf_gives_a_table_reads_the_same(project, form):
    tables, said = imported(project, SAME_TABLE[form])
    assert (tables["find"]["rows"], tables["find"]["roll"][-2:], said) == (FINDS, "d4", "")


def test_ranges_hyphens_ligatures_and_numbers_inside_entries(project):
    tables, said = imported(
        project,
        "Marsh Finds\nd100 Find\n01‒20 A ﬁ ne two-\nhanded sword, worth\n"
        "21 gp to a collec-\ntor.\n"
        "21 — 60 A 10-\nfoot pole, a net, and\n2d6 Hooks\n"
        "61−99 A staﬀ of *light*, en\xad\nchanted.\n"
        "00 Nothing.\n47\nWeather (d66)\n11-36 Rain, cold\n41-65 Mist, damp\n66 Sun, hot",
    )
    assert tables["marsh_finds"]["rows"] == [
        ["01–20", "A fine two-handed sword, worth 21 gp to a collector."],
        ["21–60", "A 10-foot pole, a net, and 2d6 Hooks"],
        ["61–99", "A staff of \\*light\\*, enchanted."],
        ["00", "Nothing."],
    ]
    assert [table["roll"] for table in tables.values()] == ["d100", "d66"]
    assert tables["weather"]["rows"][1] == ["41-65", "Mist, damp"]
    assert "`two-handed`, `collector`" in said and "not carried over: line 13" in said


@pytest.mark.parametrize("text", ["1 A 3 C 5 E\n2 B 4 D 6 F", "1 A\n3 C\n5 E\n2 B\n4 D\n6 F"])
def test_three_parts_side_by_side(project, text):
    tables, _ = imported(project, f"d6 Rune\n{text}")
    assert ["".join(row) for row in tables["rune"]["rows"]] == ["1A", "2B", "3C", "4D", "5E", "6F"]


def test_dice_that_start_a_wrapped_line_start_no_table(project):
    tables, said = imported(project, "d3 Foe\n1 A cart and\n2d6 Goblins\n2 Rats\n3 Bats")
    assert (tables["foe"]["rows"][0], said) == (["1", "A cart and 2d6 Goblins"], "")


def test_columns_that_are_set_apart_become_cells(project):
    text = "d2  Name    Effect\n1   Pit     Fall ten\n    trap    feet\n2   Net     Held"
    [table] = imported(project, text)[0].values()
    assert table["rows"] == [["1", "Pit trap", "Fall ten feet"], ["2", "Net", "Held"]]


@pytest.mark.parametrize(
    ("text", "status", "message"),
    [
        (
            "d3 Foe\n1 Rats fighting\n2 Ogres near\n2 Trolls\n3 Bats",
            1,
            "could start here or on line 4",
        ),
        ("d4 A d4 A\n1 A key 3 A jar\nthat hums\n2 Ash 4 Teeth", 1, "may belong to either"),
        ("d3 Foe\n1\n2\n3\nRats and\nbats\nOgres\nTrolls", 1, "not in 3 parts"),
        ("d4 Foe\n1 Rats.\n2 Bats.\n4 Ogres.", 0, "a roll of 3 is missing"),
        ("d2 Foe\n1 Rats.\n2 Bats.\nRoll each hour.", 0, "may follow the table"),
        ("d2 Foe\n1 Rats in\n47\na sack.\n2 Bats.", 0, "may be a page number"),
        ("d2 Name Effect\n1 Pit Fall\n2 Net Held", 0, "`Name Effect` was read as one column"),
        ("Foes\n1 Rats, big\n2 Bats, red\n3 Ogres, old\n4 Imps, sly", 0, "taken for a d4"),
        ("2 Rats\n3 Bats\n4 Ogres", 0, "cannot be rolled on"),
    ],
)
def test_what_has_two_readings_gets_a_message(project, text, status, message):
    project.write("paste.txt", text)
    outcome = project.run("import", "paste.txt")
    assert (outcome.status, message in outcome.err) == (status, True), outcome.err
