import re

import pytest

from rulewright.outputs.epub.css_values import Unsupported, with_variables, words_of
from rulewright.theme.palette import contrast

TEXT_ON_GROUND = """() => {
  const pen = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  const paint = (colour) => {
    pen.fillStyle = colour;
    pen.fillRect(0, 0, 1, 1);
    const levels = [...pen.getImageData(0, 0, 1, 1).data.slice(0, 3)];
    return "#" + levels.map((level) => level.toString(16).padStart(2, "0")).join("");
  };
  const ground = (element) => {
    if (element.parentElement) ground(element.parentElement);
    return paint(getComputedStyle(element).backgroundColor);
  };
  const hasText = (element) => [...element.childNodes].some((n) => n.nodeValue?.trim());
  return [...document.querySelectorAll("body :not(svg *)")]
    .filter(hasText)
    .map((each) => [each.textContent, ground(each), paint(getComputedStyle(each).color)]);
}"""


def rule_of(ebook, name):
    [element] = [each for each in ebook.all("span") if name in each.get("class", "").split()]
    return re.search(rf"\.{element.get('class').split()[-1]} {{ (.*) }}", css_of(ebook))[1]


def css_of(ebook):
    return ebook.files["book.css"].decode()


def test_an_old_reader_meets_only_plain_rules(ebook):
    plain = css_of(ebook).partition("@supports")[0]
    assert set(re.findall(r"([\w-]+)\(", plain)) == {"url", "rgba"}
    selectors = re.findall(r"^(\S.*?) \{", plain, re.MULTILINE)
    assert len(selectors) > 50
    assert all(re.fullmatch(r"@font-face|\.\w+(:[a-z-]+)?", each) for each in selectors)


def test_the_authors_css_is_worked_out(ebook):
    assert "font-size: 1.5em" in rule_of(ebook, "omen")
    red, green, blue = bytes.fromhex(re.search("color: #(.{6})", rule_of(ebook, "omen"))[1])
    assert blue > red > green
    assert "display" not in rule_of(ebook, "omen")
    assert rule_of(ebook, "sum") == "padding-left: 2em"


def test_the_readers_size_and_colours_hold_and_all_text_can_be_read(ebook, chromium, tmp_path):
    for name in "chapter-1.xhtml", "book.css":
        (tmp_path / name).write_bytes(ebook.files[name])
    with chromium.new_page() as page:
        for paper, ink in ("#ffffff", "#000000"), ("#111111", "#eeeeee"):
            page.goto((tmp_path / "chapter-1.xhtml").as_uri())
            page.add_style_tag(
                content=f"html {{ background: {paper}; color: {ink}; font-size: 23px }}"
            )
            texts = page.evaluate(TEXT_ON_GROUND)
            assert next(pair for text, *pair in texts if "Nobody" in text) == [paper, ink]
            assert len({ground for _, ground, _ in texts}) > 4
            assert [each for each in texts if contrast(*each[1:]) < 4] == []
        assert page.evaluate("getComputedStyle(document.body).fontSize") == "23px"


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ("calc(1.7em / 2 - 0.05em) 10px", "0.8em 10px"),
        ("max(0em, 0.16em - 0.2em)", "0em"),
        ("clamp(1em, (1 + 2) * 1em, 2em)", "2em"),
        ("2ch solid rgb(0 0 0 / 50%)", "1em solid #808080"),
    ],
)
def test_sums_are_worked_out(typed, plain):
    assert " ".join(words_of(typed)) == plain


@pytest.mark.parametrize("typed", ["calc(1em + 1px)", "calc(1em / 0)", "calc()", "5vw", "{a}"])
def test_what_depends_on_the_screen_or_is_broken_is_left_out(typed):
    with pytest.raises(Unsupported):
        words_of(typed)


def test_variables_cannot_grow_without_end():
    doubling = {f"--v{n}": f"var(--v{n + 1}) var(--v{n + 1})" for n in range(60)}
    variables = with_variables({"--v60": "x"}, doubling)
    assert variables["--v58"] == "x x x x"
    assert "--v0" not in variables
