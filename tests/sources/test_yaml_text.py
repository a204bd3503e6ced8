import pytest
from hypothesis import given
from hypothesis import strategies as st

from rulewright.diagnostics import BookError, Text
from rulewright.sources.yaml_text import MAX_DEPTH, parse_yaml


def parse(text):
    return parse_yaml(Text.whole(text, "a.yaml"))


def faults(text):
    with pytest.raises(BookError) as error:
        parse(text)
    return error.value.diagnostics


def test_scalars_stay_as_typed():
    typed = ["01", "08", "010", "00", "1:30", "No", "Off", "+1", "1.50", "1_0", "null", "~", "1e3"]
    assert parse(f"[{', '.join(typed)}]") == typed


def test_values_know_their_place():
    node = parse("a:\n  - x\n  - 'é y'\nb: >\n  one\n  two\n")
    assert str(node["a"][1].span) == "a.yaml:3:5"
    assert str(node["b"].span_at(4)) == "a.yaml:6:3"


def test_a_repeated_key_names_both_lines():
    (fault,) = faults("loot: 1\nother: 2\nloot: 3\n")
    assert fault.message == "`loot` is given twice, on lines 1 and 3"


@pytest.mark.parametrize(
    "cell",
    [
        "Roll on table #2",
        "Sword #2",
        "Sword  #2",
        "#1",
        "#1 fan",
        "[1,000 gp]",
        "[Horse, 12,500]",
        "!fire",
        "! fire",
        "&c",
        "*Sword*",
        "**Sword**",
        ">10",
        ">",
        "|",
        "-",
        "Trap: pit",
        "@home",
        "%",
        '"Lucky" coin',
        "{{ 1 }}",
    ],
)
def test_text_that_yaml_would_eat_gets_a_hint_to_quote_it(cell):
    found = faults(f"first: 1\ncell: {cell}\nlast: 2\n")
    assert found[0].span.line == 2
    assert "quote" in found[0].hint


def test_comments_and_lists_of_numbers_are_left_alone():
    assert parse("#top\na: x # note\nb: [1,2,30]\nc: [1, 000]\nd: C#\ne:   # none\n") == {
        "a": "x", "b": ["1", "2", "30"], "c": ["1", "000"], "d": "C#", "e": "",
    }  # fmt: skip


def test_anchors_and_merges():
    node = parse("base: &b {x: 1, y: 2}\nmore: {<<: *b, y: 3}\n")
    assert node["more"] == {"x": "1", "y": "3"}


def test_an_empty_file_is_an_empty_mapping():
    assert parse("") == parse("# nothing\n") == parse("---\n") == {}


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("a:\n\tb: 1\n", 2, "tab"),
        ("a:1\nb: 2\n", 1, "a space after the colon"),
        ("a: 1\nb:2\nc: 3\n", 2, "a space after the colon"),
        ("a:\n  - x\n  -y\n", 3, "a space after each `-`"),
        ("a: 1\n\n  b: 2\n", 3, "line it up with line 1"),
        ("a: 1\nf(x) = x\nb: 2\n", 2, "end a key with `: `"),
        ("a: 1\n---\nb: 2\n", 3, "second YAML document"),
        ('a: "open\nb: 2\n', 1, "close the quote"),
        ("a: [1, 2\nb: 2\n", 1, "close the bracket"),
        ("a: 1\nb: \x07\n", 2, "U+0007"),
        ("a: &a [*a]\n", 1, "alias of nothing"),
        ("a: !!python/object/apply:os.getcwd []\n", 1, "tag"),
        ("[" * (MAX_DEPTH + 2) + "]" * (MAX_DEPTH + 2), 1, "nested"),
    ],
)
def test_faults(text, line, words):
    (fault,) = faults(text)
    assert fault.span.line == line
    assert words in str(fault)


SOUND = """\
tables:
  gear:
    title: "Gear and arms"
    columns:
      item: text
      cost: number
    rows:
      - [Rope, "1,000"]
      - ['Pole', 2]
    notes:
      - Prices vary.
      - Haggle first.
  foes:
    # The wolf's bite is left out.
    title: "Foes"
    rows:
      - name: 'Wolf'
        size: 12"
claims:
  - formula: 1
    equals: 1
  - formula: 2
"""


@pytest.mark.parametrize(
    ("typed", "slip", "words"),
    [
        ('"Gear and arms"', '"Gear and arms', "quote"),
        ('"1,000"', '"1,000', "quote"),
        ("'Pole'", "'Pole", "quote"),
        ('"Foes"', '"Foes', "quote"),
        ("      item", "       item", "one space too many"),
        ("      cost", "       cost", "one space too many"),
        ("      item", "     item", "one space too few"),
        ("  gear", "   gear", "one space too many"),
        ("tables", " tables", "one space too many"),
        ("      - [Rope", "       - [Rope", "one space too many"),
        ("      - Haggle", "       - Haggle", "line up their dashes"),
        ("      - Prices", "     - Prices", "line up their dashes"),
        ("  gear:", "  gear", "no colon"),
        ("item:", "item", "no colon"),
        ("- [Rope", "[Rope", "no dash"),
        ("- formula", "formula", "no dash"),
    ],
)
def test_a_slip_is_reported_on_its_own_line(typed, slip, words):
    parse(SOUND)
    (fault,) = faults(SOUND.replace(typed, slip, 1))
    assert fault.span.line == SOUND[: SOUND.index(typed)].count("\n") + 1
    assert words in str(fault)


def test_text_may_go_on_over_lines_that_look_like_keys_or_items():
    node = parse('a: "one\n  Note: two"\nb:\n  - "three\n    Note: four"\n  - five\n    - six\n')
    assert node == {"a": "one Note: two", "b": ["three Note: four", "five - six"]}


def test_a_file_cannot_hold_values_without_limit(monkeypatch):
    monkeypatch.setattr("rulewright.sources.yaml_text.MAX_NODES", 10)
    assert "more than 10 values" in faults(str(list(range(20))))[0].message


def test_aliases_cannot_multiply_without_limit():
    lines = ["a0: &a0 [x, x]"]
    lines += [f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]" for n in range(1, 12)]
    assert "aliases expand" in faults("\n".join(lines))[0].message


@given(st.text("ab1 \n\t:-,[]{}#&*!|>'\"%?\\\u2028\x85", max_size=30))
def test_any_text_gives_a_result_or_a_placed_diagnostic(text):
    try:
        assert parse(text).span.path == "a.yaml"
    except BookError as error:
        assert all(fault.span.path == "a.yaml" for fault in error.diagnostics)
