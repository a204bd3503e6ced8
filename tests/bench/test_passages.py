import pytest

from rulewright.bench.editing.passages import (
    has_yaml_comment,
    may_show_hidden_text,
    passage_around,
    with_passage,
)
from rulewright.bench.editing.source_text import SourceText


def around(text, path="a.md"):
    """The source, and the passage around the line that says HERE."""
    source = SourceText.decode(path, text.encode())
    return source, passage_around(source, text[: text.index("HERE")].count("\n"))


@pytest.mark.parametrize(
    "text",
    [
        "HERE {% if gm %}SECRET{% endif %}",
        "{% if gm %}\n\nSECRET\n{% endif %}\nHERE",
        "::: gm\n\nSECRET\n:::\nHERE",
        "- HERE\n  > [!gm-trap]\n  > SECRET",
        "<!--\n\nSECRET -->\nHERE",
        "HERE %% SECRET %%",
        "```statblock\nname: HERE\ngm_notes: SECRET\n```",
        "```statblock\nname: HERE\nkeeperNotes: SECRET\n```",
        "```statblock\nname: HERE\ntraits:\n- name: GM only\n  desc: SECRET\n```",
        "HERE {{display:none SECRET}}",
        "<style>.plot {display: none}</style>\n\nHERE {{plot SECRET}}",
        "HERE\n```ad-gm\nSECRET\n```",
        'HERE {{ "SECRET" if variant == "keeper" }}',
        '{% set all = gm %}\n\nHERE {{ "SECRET" if all }}',
        "> [!gm]\n> A trap[^1]\n\nHERE\n[^1]: SECRET",
    ],
)
def test_a_passage_with_hidden_text_is_known(text):
    assert may_show_hidden_text(*around(text))


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("> [!gm]\n> SECRET\n\n> [!note]\n> The {{ term('GM') }} is HERE\n\n%% SECRET %%", (3, 5)),
        ("---\nnote: SECRET\n---\n# HERE {#id}", (3, 4)),
        ("{% for n in [1] %}\nHERE\n{% endfor %}", (0, 3)),
    ],
)
def test_a_passage_leaves_out_the_hidden_text_near_it(text, lines):
    source, passage = around(text)
    assert (passage, may_show_hidden_text(source, passage)) == (range(*lines), False)


def test_a_passage_of_yaml_is_one_table():
    text = "tables:\n  a:\n    rows: [1]\n  b:\n    rows:\n\n    - HERE\n\n  # c\n  c: {}\n"
    assert around(text, "a.yaml")[1] == range(3, 7)


def test_a_comment_in_yaml_is_known_but_a_colour_or_a_heading_is_none():
    assert has_yaml_comment(*around("panels:\n- title: HERE  # SECRET", "screen.yaml"))
    assert not has_yaml_comment(*around("decks:\n- {HERE: '#123456'}\n# SECRET", "book.yaml"))
    assert not has_yaml_comment(*around("# HERE"))


def test_lines_that_stay_keep_their_own_ends():
    source, passage = around("\ufeffA\r\n\r\nB\nHERE\r\nC\n\r\nD")
    assert with_passage(source, passage, "B\nnew\nnewer\nC") == (
        "\ufeffA\r\n\r\nB\nnew\r\nnewer\r\nC\n\r\nD".encode()
    )
