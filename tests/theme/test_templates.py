import pytest

from rulewright.diagnostics import BookError
from rulewright.sources.files import Files
from rulewright.theme.templates import Templates


def render(project, name="prose/glossary.html", **values):
    return Templates(Files(project.root), {"language": "en"}).render(name, **values)


def test_a_project_overrides_a_template_and_values_stay_text(project):
    project.write("templates/prose/glossary.html", "{{ language }} {{ title }}")
    assert render(project, title="<b>") == "en &lt;b&gt;"


def test_a_project_can_use_the_templates_that_it_does_not_override(project):
    project.write("templates/own.html", "[{% include 'prose/glossary.html' %}]")
    assert render(project, "own.html", entries=[]) == "[]"


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("{{ titel }}", "did you mean `title`?"),
        ("{{ title | uper }}", "did you mean `upper`?"),
        ("{% if %}", "expected an expression"),
        ("{{ 1 / 0 }}", "division by zero"),
        ("{{ title.nothing }}", "has no attribute"),
        ("{{ title.__class__.__mro__ }}", "not allowed"),
        ("{% include 'gone.html' %}", "there is no template `gone.html`"),
        ("{% include '../../secret.txt' %}", "there is no template"),
        ("{% include 'inner.html' %}", "without end"),
        ("{{ title * 10**10 }}", "MB of text"),
        ("{% for a in range(9999) %}{% for b in range(9999) %}{% endfor %}{% endfor %}", "steps"),
    ],
)
def test_a_fault_in_a_template_names_its_file_and_line(project, line, words):
    project.write("templates/outer.html", "{% include 'inner.html' %}")
    project.write("templates/inner.html", f"<p>\n{line}\n</p>")
    with pytest.raises(BookError) as raised:
        render(project, "outer.html", title="x")
    (diagnostic,) = raised.value.diagnostics
    assert (diagnostic.span.path, diagnostic.span.line) == ("templates/inner.html", 2)
    assert words in str(diagnostic)
