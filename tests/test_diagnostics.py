import pytest

from rulewright.diagnostics import Diagnostic, Report, Span, Text, describe_exception
from rulewright.sources.yaml_text import parse_yaml


def test_a_diagnostic_shows_its_place_line_trace_and_hint():
    diagnostic = Diagnostic(
        "no row", Span("t.yaml", 31, 18, "  cell: x"), "add one", ("while computing",)
    )
    assert (
        str(diagnostic)
        == "t.yaml:31:18: error: no row\n   31 |   cell: x\n  while computing\n  hint: add one"
    )


def test_a_books_text_cannot_send_escape_sequences_to_the_terminal():
    shown = str(Diagnostic("bad `\x1b[2J`", Span("a.md", 1, 1, "\x1b]0;title\x07")))
    assert "\x1b" not in shown and "\\x1b[2J" in shown


def test_a_place_inside_quoted_or_folded_text_is_found_in_the_file():
    document = parse_yaml(Text.whole('a: "d6 + x"\nb: >\n  d6 +\n    oops\n', "t.yaml"))
    assert str(document["a"].span_at(5)) == "t.yaml:1:10"
    assert str(document["b"].span_at(document["b"].index("oops"))) == "t.yaml:4:5"


def test_a_fault_is_reported_once():
    report = Report()
    for _ in range(2):
        report.error("twice", Span("a.md", 3))
    report.error("twice", Span("a.md", 4))
    assert [diagnostic.span.line for diagnostic in report] == [3, 4]


@pytest.mark.parametrize(
    ("error", "message"),
    [
        (FileNotFoundError(2, "No such file", "art"), "No such file: art"),
        (OSError("the picture is cut short"), "the picture is cut short"),
        (MemoryError(), "there is not enough memory to finish"),
        (KeyError("x"), "internal error: KeyError: 'x'"),
    ],
)
def test_an_unexpected_exception_is_put_into_words(error, message, monkeypatch):
    monkeypatch.delenv("RULEWRIGHT_DEBUG", raising=False)
    assert describe_exception(error).message == message
