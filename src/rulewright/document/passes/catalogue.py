"""Gives every heading, table and picture of a book its id, and finds what a name refers to."""

from __future__ import annotations

import posixpath
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import count
from urllib.parse import unquote

from rulewright.diagnostics import BookError, did_you_mean, fault
from rulewright.document.documents import Document
from rulewright.document.nodes import Heading, Node, Picture, TagCall, TextTable, walk
from rulewright.document.outline import ChapterSource, loosely, words_of
from rulewright.document.passes.room_headings import is_map, is_room, split_number
from rulewright.project.locate import MARKDOWN_SUFFIXES, Location
from rulewright.sources.files import beside

FIGURES = ("table", "entries", "chart")
"""In the order in which a bare name means them."""
TERMS = ("term", "index", "define")
MAX_ID_LENGTH = 60
MAX_HINTS = 100
"""Each takes a look at every name, and a vault may have a thousand links to unwritten notes."""

_PAGE_SUFFIX = re.compile(r"(?:\.(?:mdx?|markdown|txt|html?))?/?$", re.IGNORECASE)


@dataclass(frozen=True, eq=False)
class Target:
    chapter: ChapterSource
    node: Node | None
    """`None` for a chapter that has no heading."""
    kind: str
    name: str
    """A heading's words, a figure's table, or a term."""
    typed_id: str = ""
    anchor: str = ""
    """What GitHub would call a heading."""

    @property
    def document(self) -> Document:
        return self.chapter.document


def github_slug(words: str) -> str:
    return re.sub(r"[^\w\- ]", "", words.lower()).replace(" ", "-")


def _as_id(words: str) -> str:
    return re.sub(r"[^\w-]+", "-", words)[:MAX_ID_LENGTH].strip("-_")


def _page(path: str) -> str:
    """A file as links name it: `Rules/index.md`, `rules/` and `rules.html` are alike."""
    path = _PAGE_SUFFIX.sub("", unicodedata.normalize("NFC", path).casefold(), count=1)
    return posixpath.normpath(re.sub(r"(?:^|/)(?:_?index|readme)$", "", path))


def _addresses(of_path: str, typed: str) -> list[str]:
    """A site may leave out the numbers that sort its files, or be given a page's address."""
    plain = re.sub(r"/_?(?:[0-9]+[-_. ]+(?=[^\W\d]))?", "/", of_path)
    own = [posixpath.join(posixpath.dirname(plain), _page(typed))] if typed else []
    return [of_path, plain, *own]


class Catalogue:
    def __init__(self, chapters: Sequence[ChapterSource], location: Location) -> None:
        self._location, self._folder = location, location.folder
        self.chapters: dict[Document, list[ChapterSource]] = {}
        self.openings: dict[ChapterSource, Target] = {}
        self._by_node: dict[int, Target] = {}
        self.ids: dict[Target, str] = {}
        self._targets: dict[Document, list[Target]] = {}
        self._named: dict[str, list[Target]] = {}
        self._taken: set[str] = set()
        self._repeats: Counter[str] = Counter()
        self._pages: dict[str, Document] = {}
        self._namesakes: dict[str, dict[Document, str]] = {}
        """By a page's last name: the documents that have it, with their addresses on a site."""
        self._hints: dict[tuple[str, object], str | None] = {}
        self.add(chapters)
        self.listed = dict.fromkeys(self.chapters)
        """The book's own, without the files that are added because something names them."""

    def add(self, chapters: Sequence[ChapterSource]) -> None:
        anchors: Counter[tuple[Document, str]] = Counter()
        targets = [target for chapter in chapters for target in self._targets_of(chapter, anchors)]
        for target in targets:
            self._targets.setdefault(target.document, []).append(target)
            for name in {loosely(n) for n in (target.typed_id, target.name, target.anchor)}:
                self._named.setdefault(name, []).append(target)
            if target.node:
                self._by_node[id(target.node)] = target
        # The author's ids come first, then the chapters', on which all others are built.
        for target in targets:
            if (typed := _as_id(target.typed_id)) and typed not in self._taken:
                self.ids[target] = self.claim(typed)
        for target in (*(self.openings[chapter] for chapter in chapters), *targets):
            if target not in self.ids:
                self.ids[target] = self._new_id(target)

    def target_at(self, node: Node) -> Target | None:
        return self._by_node.get(id(node))

    def within(self, content: Iterable[Node | str]) -> list[Target]:
        return list(filter(None, map(self._by_node.get, map(id, walk(content)))))

    def knows(self, name: str) -> bool:
        return any(target.kind != "term" for target in self._named.get(loosely(name), []))

    def claim(self, *choices: str) -> str:
        """The first free id of these, or else the last with a number."""
        numbered = (f"{choices[-1]}-{number}" for number in count(self._repeats[choices[-1]] + 2))
        chosen = next((choice for choice in choices if choice not in self._taken), None)
        if chosen is None:
            chosen = next(choice for choice in numbered if choice not in self._taken)
            self._repeats[choices[-1]] += 1
        self._taken.add(chosen)
        return chosen

    def _new_id(self, target: Target) -> str:
        name = _as_id(target.typed_id or github_slug(target.name)) or target.kind
        if target is (opening := self.openings[target.chapter]):
            folder = _as_id(posixpath.basename(posixpath.dirname(target.document.path)).lower())
            return self.claim(
                name, f"{folder}-{name}" if target.chapter.section and folder else name
            )
        if target.kind == "heading" or target.typed_id:
            return self.claim(f"{self.ids[opening]}--{name}")
        name = f"{target.kind}-{name}"
        return self.claim(
            *([name] if target.kind in FIGURES else []), f"{self.ids[opening]}--{name}"
        )

    def _targets_of(
        self, chapter: ChapterSource, anchors: Counter[tuple[Document, str]]
    ) -> list[Target]:
        document = chapter.document
        self.chapters.setdefault(document, []).append(chapter)
        self._pages.setdefault(page := _page(self._location.original(document.path)), document)
        address = "/" + posixpath.relpath(page, _page(self._folder))
        for name in _addresses(address, document.file.address if document.file else ""):
            self._namesakes.setdefault(posixpath.basename(name), {}).setdefault(document, name)
        targets = [] if chapter.heading else [Target(chapter, None, "heading", chapter.title)]
        for node in walk(chapter.content):
            typed, call = node.attributes.get("id", ""), document.call_of(node)
            if isinstance(node, Heading):
                words = words_of(node.children, document)
                slug = github_slug(words)
                anchor = f"{slug}-{repeat}" if (repeat := anchors[document, slug]) else slug
                anchors[document, slug] += 1
                if is_room(node):
                    words = words_of(split_number(node.children)[1], document)
                targets.append(Target(chapter, node, "heading", words, typed, anchor))
            elif call and call.name in (*FIGURES, *TERMS):
                name = call.args[0] if call.args and isinstance(call.args[0], str) else ""
                kind = "term" if call.name in TERMS else call.name
                targets.append(Target(chapter, node, kind, name, str(call.kwargs.get("id") or "")))
            elif isinstance(node, TextTable) and (typed or node.caption):
                targets.append(
                    Target(chapter, node, "table", words_of(node.caption, document), typed)
                )
            elif typed or is_map(node):
                kind = "picture" if isinstance(node, Picture) else "place"
                targets.append(Target(chapter, node, kind, "", typed))
        self.openings[chapter] = targets[0]
        return targets

    def find(self, reference: str, here: Document | None, sections: bool = False) -> Target:
        """What `ref` means: an id, a table, a heading, or any of these after `file.md#`."""
        path, mark, name = reference.partition("#")
        if (mark and path) or path.lower().endswith(MARKDOWN_SUFFIXES):
            if document := self.document(path, here):
                return self.inside(document, name)
            if not self._named.get(loosely(reference)):
                known = map(self._name_of, self.chapters)
                raise fault(f"there is no chapter `{path}`", hint=did_you_mean(path, known))
            mark = ""
        name = name if mark else reference
        kind, _, rest = name.partition(":")
        kinds: Sequence[str] = () if mark or sections else FIGURES
        if kind in FIGURES and rest:
            kinds, name = [kind], rest
        candidates = self._named.get(loosely(name), []) if loosely(name) else []
        tests: list[Callable[[Target], bool]] = [
            lambda t: t.typed_id == name,
            *(lambda t, k=k: t.kind == k and t.name == name for k in kinds),
            lambda t: t.kind == "heading" and t.document is here and t.anchor == name,
            lambda t: t.kind == "heading",
            lambda t: t.kind != "term",
        ]
        for test in tests[1:2] if kind in FIGURES and rest else tests:
            if found := list(filter(test, candidates)):
                return self._nearest(found, reference, here)
        if not mark and (document := self.document(reference, here)):
            return self.inside(document, "")
        raise fault(f"nothing in this book is called `{reference}`", hint=self._hint(name))

    def _nearest(self, found: list[Target], reference: str, here: Document | None) -> Target:
        listed = [target for target in found if target.document in self.listed]
        found = [target for target in found if target.document is here] or listed or found
        is_one_figure = all(t.kind in FIGURES and isinstance(t.node, TagCall) for t in found)
        if len(found) == 1 or (is_one_figure and not found[0].typed_id):
            return found[0]
        choices = [
            f"`{self._name_of(t.document)}#{t.anchor or t.typed_id or t.name}`" for t in found[:6]
        ]
        hint = f"write {' or '.join(choices)}, or give one an id of its own"
        raise fault(f"`{reference}` could mean {len(found)} places", hint=hint)

    def _name_of(self, document: Document) -> str:
        return self._location.name_of(document.path)

    def inside(self, document: Document, anchor: str) -> Target:
        targets = self._targets[document]
        if not anchor:
            return targets[0]
        # Obsidian writes a path of headings, and `^` before a paragraph's id.
        anchor = unicodedata.normalize("NFC", anchor.rpartition("#")[2].lstrip("^"))
        named = [t for t in self._named.get(loosely(anchor), []) if t.document is document]
        named = [target for target in named if target.kind != "term"]
        exact = [t for t in named if t.typed_id == anchor] or [
            t for t in named if t.anchor == anchor
        ]
        if found := exact or sorted(named, key=lambda target: target.kind != "heading"):
            return found[0]
        name = posixpath.basename(document.path)
        raise fault(f"`{name}` has no heading `{anchor}`", hint=self._hint(anchor, document))

    def linked(self, address: str, here: Document, typed_in: str) -> Target:
        """What a Markdown link leads to."""
        path, _, anchor = address.partition("#")
        path, anchor = unquote(path.partition("?")[0]), unquote(anchor)
        if path:
            if document := self.document(path, here, typed_in):
                return self.inside(document, anchor)
            known = (posixpath.basename(document.path) for document in self.chapters)
            hint = self._nearest_name(posixpath.basename(path), known, "files")
            hint = hint if hint and hint.startswith("did") else None
            raise fault(f"`{path}` is not a chapter of this book", hint=hint)
        try:
            if here not in self._targets:
                return self.find(f"#{anchor}", here)
            return self.inside(here, anchor)
        except BookError:
            for target in self._named.get(loosely(anchor), []):
                if anchor == target.typed_id or (target.kind in FIGURES and anchor == target.name):
                    return target
            raise

    def document(self, path: str, here: Document | None, typed_in: str = "") -> Document | None:
        """The file at `path`; or, as sites and Obsidian have it, one whose path ends alike."""
        typed_in = typed_in or (here.path if here else "")
        for exact in (
            _page(beside(self._location.original(typed_in), path)),
            _page(posixpath.join(self._folder, path.lstrip("/"))),
        ):
            if found := self._pages.get(exact):
                return found
        wanted = "/" + _page(path).lstrip("./")
        alike = [
            d
            for d, page in self._namesakes.get(posixpath.basename(wanted), {}).items()
            if page.endswith(wanted) or (path.startswith("/") and wanted.endswith(page))
        ]
        nearest = sorted(
            alike, key=lambda d: -len(posixpath.commonprefix([d.path, typed_in]).split("/"))
        )
        return nearest[0] if nearest else None

    def _hint(self, name: str, within: Document | None = None) -> str | None:
        among = (t for t in (self._targets[within] if within else self.ids) if t.kind != "term")
        names = (each for t in among for each in (t.typed_id, t.anchor or t.name))
        return self._nearest_name(name, filter(None, names), within)

    def _nearest_name(self, name: str, known: Iterable[str], scope: object) -> str | None:
        if (name, scope) not in self._hints and len(self._hints) < MAX_HINTS:
            self._hints[name, scope] = did_you_mean(name, known)
        return self._hints.get((name, scope))
