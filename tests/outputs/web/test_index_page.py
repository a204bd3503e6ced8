import io
import re

import pikepdf
import pytest

from rulewright.outputs.web import index_page
from rulewright.sources.cache import Cache
from rulewright.sources.files import Files


def blank_pdf(pages, title):
    pdf = pikepdf.new()
    for _ in range(pages):
        pdf.add_blank_page()
    pdf.docinfo["/Title"] = title
    pdf.save(saved := io.BytesIO())
    return saved.getvalue()


@pytest.fixture
def show(project, tmp_path):
    def page(files):
        for path, data in files.items():
            project.write(path, data)
        out = Files(project.root)
        return index_page.index_page(out, files, out, Cache(tmp_path / "cache"))

    return page


def test_every_book_and_file_is_shown(show):
    html = show(
        {
            "a #1/handbook-press.pdf": blank_pdf(12, "Press"),
            "a #1/handbook.pdf": blank_pdf(10, "<i>First</i>"),
            "b/sheet.pdf": blank_pdf(1, "Sheet"),
            "b/web/index.html": '<meta name="application-name" content="B &amp; C"></head>',
        }
    )
    assert re.findall("<h2>(.*)</h2>", html) == ["&lt;i&gt;First&lt;/i&gt;", "B &amp; C"]
    assert re.findall(r'href="([^"]*)#page=(\d+)', html) == [
        *(("a%20%231/handbook.pdf", page) for page in "13579"),
        ("b/sheet.pdf", "1"),
    ]
    assert "handbook-press.pdf</a> 12" in html
    assert 'href="b/web/index.html"' in html


def test_only_a_changed_pdf_is_opened_again(show, monkeypatch):
    files = {"a/handbook.pdf": blank_pdf(2, "A"), "a/sheet.pdf": blank_pdf(1, "A")}
    first = show(files)
    opened, read_pdf = [], index_page._read_pdf
    monkeypatch.setattr(index_page, "_read_pdf", lambda *a: opened.append(a) or read_pdf(*a))
    assert (show(files), opened) == (first, [])
    assert "sheet.pdf</a> 3" in show(files | {"a/sheet.pdf": blank_pdf(3, "A")})
    assert len(opened) == 1


def test_a_damaged_pdf_is_left_off(show):
    html = show({"a/handbook.pdf": b"%PDF-", "a/sheet.pdf": blank_pdf(1, "A")})
    assert "sheet.pdf" in html
    assert "handbook.pdf" not in html
