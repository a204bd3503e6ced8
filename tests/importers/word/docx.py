"""Writes small Word files, and imports them."""

import io
import zipfile
from xml.sax.saxutils import escape, quoteattr

from selectolax.lexbor import LexborHTMLParser

SCHEMAS = "http://schemas.openxmlformats.org"
NAMESPACES = " ".join(
    f'xmlns:{prefix}="{SCHEMAS}/{name}"'
    for prefix, name in {
        "w": "wordprocessingml/2006/main",
        "r": "officeDocument/2006/relationships",
        "m": "officeDocument/2006/math",
        "mc": "markup-compatibility/2006",
        "wp": "drawingml/2006/wordprocessingDrawing",
        "a": "drawingml/2006/main",
        "pic": "drawingml/2006/picture",
        "wps": "wordprocessingShape",
        "v": "vml",
    }.items()
)


def tags(**settings):
    """`b=1, sz=32` gives `<w:b w:val="1"/><w:sz w:val="32"/>`. A dict gives other attributes."""
    written = ""
    for name, value in settings.items():
        pairs = value if isinstance(value, dict) else {"val": value}
        attributes = " ".join(f"w:{key}={quoteattr(str(each))}" for key, each in pairs.items())
        written += f"<w:{name} {attributes}/>"
    return written


def raw_run(inner, **settings):
    return f"<w:r><w:rPr>{tags(**settings)}</w:rPr>{inner}</w:r>"


def run(text, **settings):
    inner = f'<w:t xml:space="preserve">{escape(text)}</w:t>'
    for character, tag in ("\t", "tab"), ("\n", "br"):
        inner = inner.replace(character, f'</w:t><w:{tag}/><w:t xml:space="preserve">')
    return raw_run(inner, **settings)


def para(*parts, style=None, item=None, mark="", **settings):
    """A part is text, or XML if it starts with a tag of Word's. `item` is (list, level)."""
    own = tags(pStyle=style) if style else ""
    own += f"<w:numPr>{tags(ilvl=item[1], numId=item[0])}</w:numPr>" if item else ""
    content = "".join(part if part.startswith(("<w:", "<m:")) else run(part) for part in parts)
    return f"<w:p><w:pPr>{own}{tags(**settings)}<w:rPr>{mark}</w:rPr></w:pPr>{content}</w:p>"


def heading(text, level=1, *more):
    return para(text, *more, style=f"Heading{level}")


def cell(content, **settings):
    inner = content if content.startswith(("<w:p>", "<w:tbl>")) else para(content)
    return f"<w:tc><w:tcPr>{tags(**settings)}</w:tcPr>{inner}</w:tc>"


def row(*cells, **settings):
    inner = "".join(each if each.startswith("<w:tc>") else cell(each) for each in cells)
    return f"<w:tr><w:trPr>{tags(**settings)}</w:trPr>{inner}</w:tr>"


def table(*rows, **settings):
    inner = "".join(each if isinstance(each, str) else row(*each) for each in rows)
    return f"<w:tbl><w:tblPr>{tags(**settings)}</w:tblPr>{inner}</w:tbl>"


def style(id, name=None, kind="paragraph", based_on=None, paragraph="", more="", **settings):
    head = tags(name=name or id) + (tags(basedOn=based_on) if based_on else "")
    body = f"<w:pPr>{paragraph}</w:pPr><w:rPr>{tags(**settings)}</w:rPr>{more}"
    return f'<w:style w:type="{kind}" w:styleId="{id}">{head}{body}</w:style>'


def field_character(kind):
    return raw_run(f'<w:fldChar w:fldCharType="{kind}"/>')


def field_start(code):
    instruction = raw_run(f"<w:instrText>{escape(code)}</w:instrText>")
    return field_character("begin") + instruction + field_character("separate")


def field(code, result):
    return field_start(code) + run(result) + field_character("end")


def bookmark(name):
    return f'<w:bookmarkStart w:id="0" w:name="{name}"/><w:bookmarkEnd w:id="0"/>'


def note_call(id, kind="footnote", **settings):
    return raw_run(f'<w:{kind}Reference w:id="{id}"/>', **settings)


def note(id, *paragraphs, kind="footnote"):
    return f'<w:{kind} w:id="{id}">{"".join(paragraphs)}</w:{kind}>'


def drawing(name, description="", crop="", millimetres=(40, 20), side=None, **settings):
    size = 'cx="{}" cy="{}"'.format(*(36000 * length for length in millimetres))
    place = f"<wp:positionH><wp:align>{side}</wp:align></wp:positionH><wp:wrapSquare/>"
    tag = "wp:anchor" if side else "wp:inline"
    return raw_run(
        f"<w:drawing><{tag}>{place if side else ''}<wp:extent {size}/>"
        f"<wp:docPr descr={quoteattr(description)}/><a:graphic><a:graphicData><pic:pic>"
        f'<pic:blipFill><a:blip r:embed="{name}"/><a:srcRect {crop}/></pic:blipFill>'
        f"</pic:pic></a:graphicData></a:graphic></{tag}></w:drawing>",
        **settings,
    )


def text_box(*paragraphs, **settings):
    """Word saves a text box twice, in its newer markup and in its older."""
    content = f"<w:txbxContent>{''.join(paragraphs)}</w:txbxContent>"
    newer = f"<w:drawing><wp:anchor><wps:wsp><wps:txbx>{content}</wps:txbx></wps:wsp></wp:anchor>"
    return raw_run(
        f'<mc:AlternateContent><mc:Choice Requires="wps">{newer}</w:drawing></mc:Choice>'
        f"<mc:Fallback><w:pict><v:shape><v:textbox>{content}</v:textbox></v:shape></w:pict>"
        "</mc:Fallback></mc:AlternateContent>",
        **settings,
    )


def list_design(id, *levels):
    """Each level is (format, text). The list has the same id as its design."""
    written = "".join(
        f'<w:lvl w:ilvl="{number}">{tags(start=1, numFmt=format, lvlText=text)}</w:lvl>'
        for number, (format, text) in enumerate(levels)
    )
    design = f'<w:abstractNum w:abstractNumId="{id}">{written}</w:abstractNum>'
    return f'{design}<w:num w:numId="{id}">{tags(abstractNumId=id)}</w:num>'


STEPS, BULLETS, CLAUSES, RESTARTED = 1, 2, 3, 4
NUMBERING = (
    list_design(STEPS, ("decimal", "%1."), ("lowerLetter", "%2)"), ("lowerRoman", "%3."))
    + list_design(BULLETS, *[("bullet", "\uf0b7")] * 3)
    + list_design(CLAUSES, ("decimal", "%1"), ("decimal", "%1.%2"))
    + f'<w:num w:numId="{RESTARTED}">{tags(abstractNumId=STEPS)}'
    + f'<w:lvlOverride w:ilvl="0">{tags(startOverride=1)}</w:lvlOverride></w:num>'
)


def docx(*blocks, media=(), links=(), **parts):
    """`parts` has the content of `styles`, `footnotes` and so on. `media` and `links` are by id."""
    parts = {"numbering": NUMBERING, **parts}
    targets = [(name, name, f'Target="{name}.xml"') for name in parts]
    targets += [(id, "image", f'Target="media/{id}"') for id in media]
    targets += [(id, "hyperlink", f'Target="{links[id]}" TargetMode="External"') for id in links]
    listed = "".join(
        f'<Relationship Id="{id}" Type="{SCHEMAS}/{kind}" {target}/>'
        for id, kind, target in targets
    )
    parts["document"] = f"<w:body>{''.join(blocks)}</w:body>"
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/_rels/document.xml.rels", f"<Relationships>{listed}</Relationships>")
        for name, inner in parts.items():
            archive.writestr(f"word/{name}.xml", f"<w:{name} {NAMESPACES}>{inner}</w:{name}>")
        for id in media:
            archive.writestr(f"word/media/{id}", media[id])
    return data.getvalue()


def import_docx(project, *blocks, **parts):
    """Each text file of the new book `game` by its name, and what was reported."""
    project.write("rules.docx", docx(*blocks, **parts))
    outcome = project.run("import", "rules.docx", "--book", "game")
    assert outcome.status == 0, outcome.err
    files = sorted((project.root / "content/game").glob("*.*"))
    return {path.name: path.read_text() for path in files}, outcome.err


def markdown_of(project, *blocks, **parts):
    """What the blocks become, in a chapter of their own, and what was reported."""
    files, said = import_docx(project, para("One", style="Title"), heading("A"), *blocks, **parts)
    return files["01-a.md"].removeprefix("# A\n\n").removesuffix("\n"), said


def web_pages(project):
    """The `main` element of each chapter, after a strict build."""
    project.build("--only", "web")
    pages = sorted((project.root / "build/game/web").rglob("*.html"))
    return [LexborHTMLParser(page.read_text()).css_first("main") for page in pages]
