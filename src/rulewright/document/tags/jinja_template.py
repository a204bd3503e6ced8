"""Compiles a chapter's segments into a Jinja template.

Jinja reports only line numbers. We give each token its character position as its line number, so
that every error has a column too.
"""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate

from jinja2 import Template, TemplateSyntaxError, nodes
from jinja2.lexer import TokenStream
from jinja2.parser import Parser

from rulewright.diagnostics import Span
from rulewright.document.tags.tag_scanner import ScannedPiece
from rulewright.document.tokens import LINE
from rulewright.theme.sandbox import Sandbox

FILENAME = "<chapter>"
_CAPTURES = re.compile(
    r"\{%[-+]?\s*(?:(macro|call|filter|set(?![^|]*=))\b|end(macro|call|filter|set))"
)
_FILE_STATEMENTS = (nodes.Include, nodes.Import, nodes.FromImport, nodes.Extends)


class ChapterTemplate:
    def __init__(self, segments: Sequence[ScannedPiece]) -> None:
        self.segments = segments
        self._starts = list(accumulate((len(s.text) + 1 for s in segments), initial=1))
        self.origins: list[tuple[str, int]] = []
        """The file and line that each marker in the output stands for."""
        self.printed_calls: set[int] = set()
        self.reached = 1
        """The position of the last tag that the parser read."""
        self._marked: dict[int, str] = {}
        depth = 0
        for index, segment in enumerate(segments):
            if not segment.is_tag:
                # Captured text may be measured or compared, so it gets no markers.
                self._marked[index] = self._mark(segment, with_lines=depth <= 0)
            elif found := _CAPTURES.match(segment.text):
                depth += 1 if found[1] else -1

    def _mark(self, segment: ScannedPiece, with_lines: bool) -> str:
        lines, offset = segment.text.split("\n"), segment.offset
        path = segment.passage.text.source.path
        for index, line in enumerate(lines):
            if index:
                lines[index] = segment.margin + line
            if with_lines:
                lines[index] = f"{LINE}{len(self.origins)}{LINE}{lines[index]}"
                self.origins.append((path, segment.passage.line(offset)))
            offset += len(line) + 1
        return "\n".join(lines)

    def index_at(self, position: int) -> int:
        return min(max(bisect_right(self._starts, position) - 1, 0), len(self.segments) - 1)

    def span_at(self, position: int) -> Span:
        index = self.index_at(position)
        segment = self.segments[index]
        return segment.passage.span(segment.offset + max(position - self._starts[index], 0))

    def compile(self, sandbox: Sandbox, replacements: Mapping[int, str]) -> Template:
        """`replacements` has the source to use for each tag that has failed, by segment index."""
        parser = Parser(sandbox, "", filename=FILENAME)
        tokens = sandbox.lexer.wrap(self._tokens(sandbox, replacements), filename=FILENAME)
        parser.stream = TokenStream(tokens, None, FILENAME)
        tree = parser.parse()
        for statement in tree.find_all(_FILE_STATEMENTS):
            message = 'a chapter reads another file only as `{% include "name.md" %}`'
            raise TemplateSyntaxError(message, statement.lineno, filename=FILENAME)
        for call in list(tree.find_all(nodes.Call)):
            call.lineno = call.node.lineno
            call.kwargs.append(nodes.Keyword("_at", nodes.Const(call.lineno)))
        for output in list(tree.find_all(nodes.Output)):
            output.nodes = [self._printing(node) for node in output.nodes]
        code = sandbox.compile(sandbox.limited(tree), filename=FILENAME)
        return Template.from_code(sandbox, code, sandbox.globals)

    def _printing(self, node: nodes.Expr) -> nodes.Expr:
        if isinstance(node, nodes.TemplateData):
            return node
        if isinstance(node, nodes.Call):
            self.printed_calls.add(node.lineno)
        margin = nodes.Const(self.segments[self.index_at(node.lineno)].margin)
        return nodes.Filter(node, "_printed", [margin], [], None, None, lineno=node.lineno)

    def _tokens(
        self, sandbox: Sandbox, replacements: Mapping[int, str]
    ) -> Iterator[tuple[int, str, str]]:
        for index, (segment, start) in enumerate(zip(self.segments, self._starts, strict=False)):
            source, offset = replacements.get(index, segment.text), 0
            if not segment.is_tag:
                yield start, "data", self._marked[index]
                continue
            self.reached = start
            try:
                for _, kind, value in sandbox.lex(source):
                    offset = source.find(value, offset)
                    yield start + (0 if index in replacements else offset), kind, value
                    offset += len(value)
            except TemplateSyntaxError as error:
                message = error.message or ""
                if curly := re.search("[“”‘’„]", message):
                    message = f'`{curly[0]}` is a curly quote; a tag needs straight ones: `"`'
                message = re.sub(r" at \d+$", "", message)
                raise TemplateSyntaxError(message, start + offset, filename=FILENAME) from error
