from typing import Literal

import pytest
from pydantic import field_validator

from rulewright.diagnostics import BookError, Report, Text
from rulewright.sources.schema import Model, validate
from rulewright.sources.yaml_text import parse_yaml


class Panel(Model):
    title: Text
    columns: int = 1
    paper: Literal["a4", "letter"] = "a4"

    @field_validator("columns")
    @classmethod
    def _positive(cls, columns):
        if columns < 1:
            raise ValueError("too few columns", "use one or more")
        return columns


class Screen(Model):
    panels: list[Panel]


def read(text, report=None):
    return validate(Screen, parse_yaml(Text.whole(text, "s.yaml")), report)


def test_a_model_keeps_positions():
    panel = read("panels:\n  - title: 010\n    columns: 2\n").panels[0]
    assert (panel.title, panel.columns) == ("010", 2)
    assert (str(panel.title.span), panel.origin.line) == ("s.yaml:2:12", 2)


@pytest.mark.parametrize(
    ("panel", "column", "words"),
    [
        ("{titel: x}", 6, "did you mean `title`"),
        ("{columns: 2}", 5, "`title` is missing"),
        ("{title: x, columns: two}", 25, "takes a whole number here, not `two`"),
        ("{title: x, columns: 0}", 25, "too few columns"),
        ("{title: x, paper: leter}", 23, "did you mean `letter`"),
        ("{title: [x]}", 13, "in quotes"),
        ("{title: Hit, miss}", 18, "a comma ends a value"),
    ],
)
def test_each_fault_is_reported_once_where_it_was_typed(panel, column, words):
    with pytest.raises(BookError) as error:
        read(f"panels:\n  - {panel}\n")
    (fault,) = error.value.diagnostics
    assert (fault.span.line, fault.span.column) == (2, column)
    assert words in str(fault)


def test_with_a_report_an_unknown_key_does_not_stop_the_rest():
    report = Report()
    assert read("panels: [{title: x, colour: red}]", report).panels[0].title == "x"
    assert [fault.message for fault in report] == ["unknown key `colour`"]
