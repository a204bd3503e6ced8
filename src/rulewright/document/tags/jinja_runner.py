"""Runs a chapter's Jinja. A tag that fails is reported and replaced, so that the rest runs."""

from __future__ import annotations

import json
import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from jinja2 import TemplateSyntaxError, Undefined, UndefinedError
from jinja2.runtime import Context

from rulewright.diagnostics import BookError, Report, Source, Span, did_you_mean, fault
from rulewright.document.tags.calls import BLOCK_EMBEDS, INLINE_EMBEDS, JinjaCall, as_data
from rulewright.document.tags.jinja_template import FILENAME, ChapterTemplate
from rulewright.document.tags.rule_functions import PrintedValue, Record, as_value, rule_functions
from rulewright.document.tags.syntax_hints import hint_for
from rulewright.document.tags.tag_scanner import MAX_FAILED_TAGS
from rulewright.document.tokens import embed_token, protect
from rulewright.project.load import Book
from rulewright.sources.files import digest
from rulewright.theme.sandbox import LimitError, Sandbox
from rulewright.theme.template_faults import explained, failing_line

MAX_CHAPTER_STEPS = 200_000
MAX_CALLS = 20_000
MAX_SEGMENTS_RETRIED = 20_000

_STATEMENTS = ["if", "elif", "else", "endif", "for", "endfor", "set", "macro", "endmacro"]
_STATEMENTS += ["endset", "include", "raw", "endraw"]
_TAG_HINT = 'a tag looks like `{{ table("name") }}`; to print braces, write `\\{{`'
_EMPTY_STATEMENTS = {"if": "{% if false %}", "elif": "{% elif false %}", "for": "{% for _ in [] %}"}


class _VariantName(str):
    """The value of `variant`. Comparing it with an unknown name is an error, not just false."""

    _known: Sequence[str]

    def __eq__(self, other: object) -> bool:
        if isinstance(other, str) and other and other not in self._known:
            hint = did_you_mean(other, self._known) or "name it under `variants:` in book.yaml"
            raise fault(f"there is no variant `{other}`", hint=hint)
        return str(self) == other

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = str.__hash__


class JinjaRunner(Sandbox):
    """Runs one chapter.

    Functions that ask the rules are answered at once. Those that embed something, such as `table`,
    leave a token in the output, and are kept in `calls` to be run later.
    """

    def __init__(
        self, book: Book, template: ChapterTemplate, sources: Mapping[str, Source]
    ) -> None:
        super().__init__(MAX_CHAPTER_STEPS, keep_trailing_newline=True)
        self._template, self._sources = template, sources
        self.report = Report()
        self.calls: dict[str, JinjaCall] = {}
        self._call_count = 0
        self._repeats: Counter[str] = Counter()
        self._position = 0
        variant = _VariantName(book.variant_name or "")
        variant._known = list(book.manifest.variants)
        self.globals |= {"gm": book.variant.gm, "variant": variant}
        self.globals |= {name: self._embed_function(name) for name in BLOCK_EMBEDS + INLINE_EMBEDS}
        self.globals |= {
            n: self._rule_function(n, answer) for n, answer in rule_functions(book.rules).items()
        }
        self.filters["_printed"] = self._printed

    def output(self) -> str | None:
        """The Markdown, with a marker for each failed tag. `None` if it is not safe to print."""
        segments = self._template.segments
        failed = {index: BookError(s.fault) for index, s in enumerate(segments) if s.fault}
        is_trusted = True
        self.report.add(*(d for error in failed.values() for d in error.diagnostics))
        # Each failed tag costs a new compilation, so a very long chapter gets fewer of them.
        for _ in range(1 + MAX_SEGMENTS_RETRIED // len(segments)):
            if len(failed) > MAX_FAILED_TAGS:
                break
            self.reset_limits()
            self.calls, self._call_count, self._repeats = {}, 0, Counter()
            replacements = {
                index: self._replacement(index, error) for index, error in failed.items()
            }
            try:
                output = self._template.compile(self, replacements).render()
                return output if is_trusted else None
            except Exception as error:
                position = (failing_line(error, [FILENAME]) or ("", self._template.reached))[1]
                index = self._template.index_at(position)
                problem = self._cause(error, failed) or self._explained(error, position)
                is_stuck = index in failed or not segments[index].is_tag
                if not (is_stuck and failed):
                    self.report.add(*problem.diagnostics)
                if is_stuck or isinstance(error, LimitError):
                    return None
                failed[index] = problem
                # If the tag was a misspelt `if`, the text that it guards would print for everyone.
                is_trusted &= "unknown tag" not in str(error)
        return None

    def _cause(self, error: Exception, failed: Mapping[int, BookError]) -> BookError | None:
        """The earlier error, if this one was only caused by replacing the tag that had it."""
        undefined = re.fullmatch(r"'(\w+)' is undefined", str(error))
        unmatched = re.search(r"unknown tag '(end|else|elif)|end of template", str(error))
        for index, earlier in failed.items():
            tag = self._template.segments[index].text
            if undefined and re.match(rf"\{{%[-+]?\s*(set|macro)\s+{undefined[1]}\b", tag):
                return earlier
            if unmatched and re.match(r"\{%[-+]?\s*+(?!(if|elif|for)\b)", tag):
                return earlier
        return None

    def _replacement(self, index: int, error: BookError) -> str:
        """The source that replaces a failed tag: an error marker, and an empty `if` or `for`."""
        tag = self._template.segments[index].text
        marker = self._marker(error)
        word = re.match(r"\{%[-+]?\s*(\w+)", tag)
        return marker + (_EMPTY_STATEMENTS.get(word[1], "") if word else "")

    def _marker(self, error: BookError) -> str:
        self.report.add(*error.diagnostics)
        first = error.diagnostics[0]
        return self._token(self._call("fault", [first.message], {}, self._span))

    @property
    def _span(self) -> Span:
        return self._template.span_at(self._position)

    def _explained(self, error: Exception, position: int) -> BookError:
        span = self._template.span_at(position)
        if isinstance(error, TemplateSyntaxError) and "end of template" in str(error.message):
            return self._unclosed(span)
        typed = " ".join(s.text for s in self._template.segments if s.text.startswith("{%"))
        known = {
            "name": [*self.globals, *re.findall(r"(?:set|for|macro)\s+(\w+)", typed)],
            "filter": list(self.filters),
            "test": list(self.tests),
            "tag": _STATEMENTS,
        }
        problem = explained(error, span, known)
        if not isinstance(error, TemplateSyntaxError | UndefinedError):
            return problem
        tag = self._template.segments[self._template.index_at(position)].text
        (found,) = problem.diagnostics
        hint = hint_for(tag, found.hint)
        if isinstance(error, TemplateSyntaxError):
            hint = hint or _TAG_HINT
        return BookError(replace(found, hint=hint))

    def _unclosed(self, span: Span) -> BookError:
        opened = []
        for segment in self._template.segments:
            word = re.match(r"\{%[-+]?\s*(end)?(if|for|macro|call|filter|with)\b", segment.text)
            if segment.is_tag and word and not word[1]:
                opened.append((word[2], segment.passage.span(segment.offset)))
            elif segment.is_tag and word and opened:
                opened.pop()
        name, span = opened[-1] if opened else ("set", span)
        return fault(f"this `{name}` is never closed", span, f"add `{{% end{name} %}}`")

    def call(self, context: Context, function: Any, /, *args: Any, **kwargs: Any) -> Any:
        self._position = position = kwargs.pop("_at", self._position)
        try:
            return super().call(context, function, *args, **kwargs)
        except (LimitError, RecursionError):
            raise
        except Exception as error:
            # A call that is only printed can fail by itself, with no need to start again.
            inner = failing_line(error, [FILENAME])
            if inner or position not in self._template.printed_calls:
                raise
            return self._marker(self._explained(error, position))

    def _call(self, name: str, args: list[Any], kwargs: dict[str, Any], span: Span) -> JinjaCall:
        self._call_count += 1
        if self._call_count > MAX_CALLS:
            raise LimitError(*fault(f"this chapter makes more than {MAX_CALLS:,} calls").args)
        return JinjaCall(name, args, kwargs, span.path, span.line, span.column)

    def _token(self, call: JinjaCall) -> str:
        # The key leaves out the place, so that text moved down the file stays in the cache.
        key = digest(json.dumps([call.name, call.args, call.kwargs]).encode())[:12]
        self._repeats[key] += 1
        key += str(self._repeats[key])
        self.calls[key] = call
        return embed_token(key, call.name in BLOCK_EMBEDS)

    def _call_with_data(self, name: str, args: Any, kwargs: Any, exact: bool) -> JinjaCall:
        return self._call(name, as_data(args, exact), as_data(kwargs, exact), self._span)

    def _embed_function(self, name: str) -> Callable[..., str]:
        return lambda *args, **kwargs: self._token(
            self._call_with_data(name, args, kwargs, exact=False)
        )

    def _rule_function(self, name: str, answer: Callable[..., Any]) -> Callable[..., Any]:
        def ask(*args: Any, **kwargs: Any) -> Any:
            call = self._call_with_data(name, args, kwargs, exact=True)
            return as_value(call.run(answer, self._sources))

        return ask

    def _printed(self, value: Any, margin: str) -> str:
        if isinstance(value, Undefined):
            return str(value)
        if value is None or callable(value) or isinstance(value, Record | list | tuple | dict):
            hint = 'call a function with brackets, as in `ref("name")`; loop over a list with `for`'
            raise fault("this is not something that can be printed", hint=hint)
        text = protect(value, value.emphasis) if isinstance(value, PrintedValue) else str(value)
        return str(self.size_checked(text.replace("\n", "\n" + margin)))
