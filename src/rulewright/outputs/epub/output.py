"""Makes `handbook.epub`: writes the pages, links and styles them, and packs all that they use."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from html import unescape

from markupsafe import Markup

from rulewright.outputs.artifact import Artifact
from rulewright.outputs.epub import pages as paging
from rulewright.outputs.epub.addresses import plain_id
from rulewright.outputs.epub.contents import ContentsEntry, chapter_entries
from rulewright.outputs.epub.package import Publication, epub_file, package_items, publication_of
from rulewright.outputs.epub.pages import EpubPage, render_page
from rulewright.outputs.epub.pictures import PictureFile, own_cover, picture_files, printed_cover
from rulewright.outputs.epub.styling import Styler, font_files
from rulewright.outputs.epub.xhtml import NOT_XML
from rulewright.outputs.job import Job
from rulewright.outputs.web.handbook import index_entries
from rulewright.project.manifest import Epub
from rulewright.sources.places import replace_places

# An author's text cannot match these, because the quotes in text are escaped.
_ID = re.compile(r' id="([^"]*)"')
_INNER_LINK = re.compile(r' href="#([^"]*)"')
_PICTURE = re.compile(r' src="((?:asset:|data:image/|art:)[^"]*)"')
_BACKGROUND = re.compile(r"""url\((["'])(.*?)\1\)""")
_CSS_PICTURE = re.compile(r"(?i)asset:.*\.(png|jpe?g|gif|webp|svg)|data:image/.*|art:.*")


def check(job: Job) -> None:
    publication_of(job, _settings(job))  # It reads the chapters and the cover's text.
    _cover_path(job)
    job.warn_if_no_chapters()


def ebooks(job: Job) -> list[Artifact]:
    publication, cover_path = publication_of(job, _settings(job)), _cover_path(job)
    cover = own_cover(job, cover_path) if cover_path else printed_cover(job)
    pages, contents = _pages(job, publication, cover)
    homes = {id: page.file for page in reversed(pages) for id in _ID.findall(page.html)}
    files = {cover.path: cover.data} | _page_files(job, pages, homes)
    hrefs = {unescape(id): f"{file}#{plain_id(unescape(id))}" for id, file in homes.items()}
    files["toc.ncx"] = _xml(job, "toc.ncx", book=publication, contents=contents, hrefs=hrefs)
    package = _xml(
        job,
        "package.opf",
        book=publication,
        cover=job.cover,
        items=package_items(files, {cover.path: "cover-image", "contents.xhtml": "nav"}),
        pages=pages,
    )
    data = epub_file(_xml(job, "container.xml"), {"package.opf": package} | files)
    return [Artifact("handbook.epub", data)]


def _settings(job: Job) -> Epub:
    return job.book.manifest.outputs.epub or Epub()


def _cover_path(job: Job) -> str | None:
    name = _settings(job).cover
    return job.prose.picture(name) if name else None


def _pages(
    job: Job, publication: Publication, picture: PictureFile
) -> tuple[list[EpubPage], list[ContentsEntry]]:
    """The pages in reading order, and the table of contents."""
    labels, cover, chapters = job.context.labels, job.cover, job.manuscript.with_inside_covers
    index = index_entries(replace(job.manuscript, chapters=chapters), job.book.manifest.language)
    front = [
        render_page(job, "cover", "cover", labels["cover"], cover=cover, picture=picture.path),
        render_page(job, "title", "title", labels["epub_title_page"], cover=cover),
    ]
    if has_credits := bool(cover.credits or cover.version or publication.isbn):
        title = labels["epub_credits"]
        front.append(render_page(job, "credits", "credits", title, cover=cover, book=publication))
    back = [paging.index_page(job, index)] if index else []
    numbers, depth = paging.chapter_numbers(job, chapters), max(2, job.handbook.contents)
    contents = [
        *(ContentsEntry(f"_{page.name}", page.title) for page in front[1:]),
        *chapter_entries(chapters, numbers, depth),
        *(ContentsEntry(f"_{page.name}", page.title) for page in back),
    ]
    navigation = render_page(
        job,
        "contents",
        "contents",
        labels["contents"],
        contents=contents,
        tables=[table for chapter in chapters for table in chapter.tables if table.text.strip()],
        shows_tables=job.handbook.list_of_tables,
        has_credits=has_credits,
        start=next(iter(job.manuscript.chapters), None),
        glossary=next((each for each in chapters if paging.is_glossary(job, each)), None),
        has_index=bool(index),
    )
    return [*front, navigation, *paging.chapter_pages(job, chapters), *back], contents


def _page_files(job: Job, pages: Sequence[EpubPage], homes: Mapping[str, str]) -> dict[str, bytes]:
    """The pages, and the pictures, styles and fonts that they use. `homes` has each id's file."""
    styler = Styler(job.context)
    urls = (unescape(url) for page in pages for url in _PICTURE.findall(page.html))
    pictures = picture_files(job, urls)
    styled = {
        page: styler.styled(_linked(page.html, homes, pictures), page.title) for page in pages
    }
    rules = dict(sorted(rule for each in styled.values() for rule in each.rules.items()))
    plain, recent = ("".join(own[kind] for own in rules.values()) for kind in (0, 1))
    urls = (url for _, url in _BACKGROUND.findall(plain + recent) if _CSS_PICTURE.fullmatch(url))
    backgrounds = picture_files(job, urls)

    def with_backgrounds(css: str) -> Markup:
        paths = {url: f'url("{picture.path}")' for url, picture in backgrounds.items()}
        return Markup(_BACKGROUND.sub(lambda found: paths.get(found[2], "none"), css))

    fonts = styler.fonts("".join([plain, recent, *(each.body for each in styled.values())]))
    styles = {"plain": with_backgrounds(plain), "recent": with_backgrounds(recent)}
    return {
        **{
            page.file: _xml(job, "page.xhtml", title=page.title, body=Markup(each.body))
            for page, each in styled.items()
        },
        "book.css": _xml(job, "book.css", fonts=fonts, **styles),
        **{picture.path: picture.data for picture in (pictures | backgrounds).values()},
        **font_files(job.context, fonts),
    }


def _linked(html: str, homes: Mapping[str, str], pictures: Mapping[str, PictureFile]) -> str:
    """A page whose links and pictures name the EPUB's own files."""

    def link(found: re.Match[str]) -> str:
        return f' href="{homes[found[1]]}#{found[1]}"' if found[1] in homes else ""

    def source(found: re.Match[str]) -> str:
        picture = pictures[unescape(found[1])]
        return f' src="{picture.path}"' + f' data-width="{picture.width}"' * bool(picture.width)

    return _PICTURE.sub(source, _INNER_LINK.sub(link, replace_places(html, lambda _: None)))


def _xml(job: Job, template: str, **values: object) -> bytes:
    return NOT_XML.sub("", job.context.templates.render(f"epub/{template}", **values)).encode()
