"""The same book for other typesetters. They get it ready to set, so only we pay for Markdown."""

import json
import os
import re
import shutil
import sys
from pathlib import Path

import tinyhtml5
from markupsafe import escape

from rulewright.context import open_context
from rulewright.diagnostics import Report
from rulewright.document.prose import Prose
from rulewright.pictures.assets import replace_asset_urls
from rulewright.project.load import load_book
from rulewright.project.locate import locate_all
from rulewright.project.paper import parse_paper
from rulewright.theme.page_design import design_pages
from tests.document.desk import html_of
from tests.support import REPOSITORY

ONE_DOCUMENT_CSS = """
@page {{ size: {d.paper.width}pt {d.paper.height}pt;
  margin: {d.top}pt {d.outer}pt {d.bottom}pt {d.inner}pt;
  @top-right {{ content: string(chapter) }} @bottom-right {{ content: counter(page) }} }}
:root {{ --type-size: {d.type_size}pt; --text-height: {d.height}pt }}
h1 {{ break-before: page; string-set: chapter content() }}
.flow {{ {columns} }}
a.ref::after, nav a::after {{ content: ", p. " target-counter(attr(href), page) }}
"""
WEASYPRINT = (
    "import sys, weasyprint; weasyprint.HTML(sys.argv[1]).write_pdf(sys.argv[2], pdf_tags=True)"
)
IN_CHROMIUM = """
import sys
from playwright.sync_api import sync_playwright
chromium, page_url, pdf, polyfill = sys.argv[1:]
with sync_playwright() as playwright:
    flags = ["--allow-file-access-from-files", "--disable-background-networking"]
    page = playwright.chromium.launch(executable_path=chromium, args=flags).new_page()
    page.goto(page_url)
    if polyfill:
        page.evaluate("window.PagedConfig = {auto: false}")
        page.add_script_tag(path=polyfill)
        page.evaluate("window.PagedPolyfill.preview().then(() => null)")
    page.pdf(path=pdf, prefer_css_page_size=True, print_background=True, tagged=True)
"""


def peer_commands(project, paper, folder):
    """For each peer that is installed, its command and the PDF that it writes."""
    report = Report()
    [location] = locate_all([str(project)], Path.cwd())
    context = open_context(load_book(location, report), report)
    design = design_pages(parse_paper(paper), context.edition)
    chapters = Prose(context).manuscript().chapters
    page = folder / "book.html"
    page.write_text(_one_document(context, design, chapters))
    commands = {"WeasyPrint": [sys.executable, "-c", WEASYPRINT, page, folder / "WeasyPrint.pdf"]}
    if chromium := shutil.which("chromium"):
        start = [sys.executable, "-c", IN_CHROMIUM, chromium, page.as_uri()]
        commands["Chromium"] = [*start, folder / "Chromium.pdf", ""]
        if polyfill := os.environ.get("RULEWRIGHT_PAGEDJS"):
            commands["Paged.js"] = [*start, folder / "Paged.js.pdf", polyfill]
    if typst := shutil.which("typst"):
        (folder / "book.typ").write_text(_typst(design, chapters))
        fonts = ["--ignore-system-fonts", "--font-path", REPOSITORY / "templates/fonts"]
        commands["Typst"] = [typst, "compile", *fonts, folder / "book.typ", folder / "Typst.pdf"]
    return {name: (command, folder / f"{name}.pdf") for name, command in commands.items()}


def _one_document(context, design, chapters):
    marks = [m for c in chapters for m in (c, *(h for h in c.headings if h.level == 2))]
    lines = (
        f'<p><a href="#{m.id}">{escape(getattr(m, "title", None) or m.text)}</a></p>' for m in marks
    )
    body = (
        f'<h1 id="{c.id}">{c.title_html}</h1><main class="flow chapter">{html_of(c)}</main>'
        for c in chapters
    )
    columns = f"columns: {design.columns}; column-gap: {design.gap}pt" if design.columns > 1 else ""
    css = context.theme.stylesheet("pages") + ONE_DOCUMENT_CSS.format(d=design, columns=columns)
    page = (
        f'<!DOCTYPE html><html lang="en"><meta charset="utf-8">'
        f"<title>Book</title><style>{css}</style>"
        f'<body class="print {"justified" * design.is_justified}">'
        f"<nav>{''.join(lines)}</nav>{''.join(body)}"
    )
    files = context.book.files
    return replace_asset_urls(page, lambda path: files.holder(path).locate(path).as_uri())


def _typst(design, chapters):
    d = design
    lines = [
        f"#set page(width: {d.paper.width}pt, height: {d.paper.height}pt, columns: {d.columns},"
        f' numbering: "1", margin: (top: {d.top}pt, bottom: {d.bottom}pt, x: {d.side}pt))',
        f'#set text(font: "Source Serif 4", size: {d.type_size}pt)',
        f"#set par(justify: {json.dumps(d.is_justified)}, leading: 0.7em)",
        '#show table: set text(font: "Source Sans 3", size: 0.92em)',
        "#set table(stroke: none, inset: 0.35em, fill: (_, y) => if calc.even(y) { luma(240) })",
        "#outline(depth: 2)",
    ]
    for chapter in chapters:
        lines += ["#pagebreak()", f"#heading({_string(chapter.title)})<{chapter.id}>"]
        lines.append(_markup(tinyhtml5.parse(html_of(chapter), namespace_html_elements=False)))
    return "\n\n".join(lines)


def _string(text):
    return json.dumps(re.sub(r"\s+", " ", text), ensure_ascii=False)


def _markup(element):
    def text(words):
        return f"#{_string(words)};" if words and words.strip() else " " * bool(words)

    tag = element.tag
    if tag == "table":
        rows = list(element.iter("tr"))
        width = max(map(len, rows))
        cells = [
            ", ".join([*(f"[{_markup(c)}]" for c in row), *["[]"] * (width - len(row))])
            for row in rows
        ]
        caption = "".join(map(_markup, element.findall("caption")))
        body = ", ".join(cells[1:])
        return f"{caption}\n\n#table(columns: {width}, table.header({cells[0]}), {body})\n\n"
    inner = text(element.text) + "".join(_markup(child) + text(child.tail) for child in element)
    if tag in ("h2", "h3", "h4", "h5", "h6"):
        return f"\n\n#heading(level: {tag[1]})[{inner}]<{element.get('id')}>\n\n"
    if tag == "a" and element.get("class") == "ref":
        return f"{inner}, p. #context counter(page).at(<{element.get('href')[1:]}>).first();"
    if tag in ("ul", "ol"):
        return f"\n\n#list({', '.join(f'[{_markup(item)}]' for item in element)})\n\n"
    wrapper = {"strong": "strong", "em": "emph", "blockquote": "quote"}.get(tag)
    return f"#{wrapper}[{inner}];" if wrapper else f"{inner}\n\n" if tag == "p" else inner
