"""Keeps each drawn figure for as long as the rules that it read stay the same."""

from __future__ import annotations

import io
import json
import pickle
from collections.abc import Callable
from dataclasses import astuple, replace
from functools import cached_property
from typing import Any, cast

from markupsafe import Markup

from rulewright.diagnostics import BookError, Report
from rulewright.dice.distribution import Distribution
from rulewright.render.figures.figures import Figure, Figures
from rulewright.render.manuscript import Anchor
from rulewright.rules.rules import Rules
from rulewright.sources.cache import key_of
from rulewright.sources.files import digest

_QUESTIONS = ("grid", "has_grid", "evaluate")
"""What the rules can be asked again by one string."""
_MEASURED_WEIGHTS = (400, 700)


class _Witness:
    """Stands in for the rules, and notes what a figure asks of them."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self.decimal_mark = rules.decimal_mark
        self.asked: list[tuple[str, str]] = []
        self.saw_everything = True

    def fill(self, text: str, *more: Any) -> str:
        # A comparison listens for each figure in a text, so one with any is drawn afresh.
        self.saw_everything &= "{{" not in text
        return self._rules.fill(text, *more)

    def __getattr__(self, name: str) -> Any:
        member = getattr(self._rules, name)
        if name not in _QUESTIONS:
            self.saw_everything = False
            return member

        def ask(text: str, *more: Any) -> Any:
            self.asked.append((name, str(text)))
            # A table's name comes with its place. Anything else may change the answer.
            self.saw_everything &= name == "grid" or not more
            return member(text, *more)

        return ask


class FigureCache:
    def __init__(self, figures: Figures) -> None:
        context = self._context = figures.context
        self._witness, self._report = _Witness(context.book.rules), Report()
        book = replace(context.book, rules=cast(Rules, self._witness))
        self.maker = replace(figures, context=replace(context, book=book, report=self._report))
        self._answers: dict[tuple[str, str], str] = {}

    @property
    def rules(self) -> Rules:
        return self._context.book.rules

    def on_solid(self) -> FigureCache:
        """The same, for a page that is filled with the solid colour."""
        return FigureCache(replace(self.maker.on_solid(), context=self._context))

    def drawn(self, request: str, draw: Callable[[Figures], Figure]) -> Figure:
        """`request` names all of `draw`'s arguments."""
        cache, witness = self._context.cache, self._witness
        key = key_of("figure", self._look, request)
        if stored := cache.get(key):
            asked, html, title, terms, height = json.loads(stored)
            if all(self._answer(name, text) == answer for name, text, answer in asked):
                return Figure(Markup(html), title, tuple(Anchor(*term) for term in terms), height)
        witness.asked, witness.saw_everything = [], True
        figure = draw(self.maker)
        self._context.report.add(*self._report)
        if witness.saw_everything and not list(self._report):
            asked = [(name, text, self._answer(name, text)) for name, text in witness.asked]
            terms = [astuple(term) for term in figure.terms]
            entry = [asked, figure.html, figure.title, terms, figure.height]
            cache.put(key, json.dumps(entry).encode())
        return figure

    def _answer(self, name: str, text: str) -> str:
        if (name, text) not in self._answers:
            try:
                rules = self._context.book.rules
                # A table's version is far cheaper than the table.
                asked = "version" if name == "grid" else name
                answer = getattr(rules, asked)(text) if name in _QUESTIONS else None
            except BookError as error:
                answer = str(error)
            self._answers[name, text] = _fingerprint(answer)
        return self._answers[name, text]

    @cached_property
    def _look(self) -> str:
        """All that is not the rules: templates, fonts, colours and words."""
        context, theme = self._context, self._context.theme
        fonts = [theme.face("label", weight).path for weight in _MEASURED_WEIGHTS]
        bundled = theme.files.bundled
        sources = [
            *((bundled, path) for path in bundled.walk("templates/figures")),
            *(
                (theme.files, path)
                for path in theme.files.walk("templates")
                if "/fonts/" not in path
            ),
            *((theme.files.holder(path), path) for path in fonts),
        ]
        return key_of(
            *(path + digest(files.read_bytes(path)) for files, path in sources),
            repr((theme.palette, theme.stacks, context.edition, context.labels)),
            repr((context.book.manifest.language, self.maker.measure, self.maker.reverses_dice)),
        )


def _fingerprint(answer: object) -> str:
    """Pickling is the quickest way to walk every field. The result is only hashed, never loaded."""
    if isinstance(roll := getattr(answer, "value", None), Distribution):
        answer = roll.known, roll.tails, roll.closed_mean
    data = io.BytesIO()
    pickler = pickle.Pickler(data)
    pickler.fast = True
    pickler.dump(answer)
    return digest(data.getvalue())
