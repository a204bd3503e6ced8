"""Caches each table, chart and drawing of dice until its rules or its theme change."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property

from markupsafe import Markup

from rulewright.diagnostics import Report
from rulewright.figures.figures import Figure, FigureMaker, IndexTerm
from rulewright.rules.rules import Rules
from rulewright.sources.cache import key_of

_MEASURED_WEIGHTS = (400, 700)
"""The weights of the label font whose metrics decide how a figure is drawn."""


class FigureCache:
    def __init__(self, figures: FigureMaker) -> None:
        self._figures, self._context = figures, figures.context
        # A report of its own shows whether drawing gave any warning.
        self._report = Report()
        self._reporting = replace(figures, context=replace(figures.context, report=self._report))

    @property
    def rules(self) -> Rules:
        return self._context.book.rules

    def on_solid(self) -> FigureCache:
        """A cache of figures for a page that is filled with the solid colour."""
        return FigureCache(self._figures.on_solid())

    def drawn(self, request: str, draw: Callable[[FigureMaker], Figure]) -> Figure:
        """The figure that `draw` makes. `request` must spell out all of its arguments."""
        cache, recorder = self._context.cache, self.rules.recorder
        key = key_of("figure", self._style_key, request)
        if stored := recorder.load(cache, key, {}):
            html, title, terms, height = stored
            return Figure(Markup(html), title, tuple(IndexTerm(*term) for term in terms), height)
        with recorder.recording() as recording:
            figure = draw(self._reporting)
        self._context.report.add(*self._report)
        # Warnings and quoted values have places in the chapter, which the key does not cover.
        if not recording.quotations and not list(self._report):
            terms = figure.terms
            recorder.store(cache, key, recording, [figure.html, figure.title, terms, figure.height])
        return figure

    @cached_property
    def _style_key(self) -> str:
        """A hash of what all figures depend on: templates, fonts, colours and labels."""
        context, theme, figures = self._context, self._context.theme, self._figures
        fonts = [theme.face("label", weight).path for weight in _MEASURED_WEIGHTS]
        bundled = theme.files.bundled
        sources = [
            *((bundled, path) for path in bundled.walk("templates/figures")),
            *((bundled, path) for path in bundled.walk(f"templates/themes/{theme.name}/figures")),
            *(
                (theme.files, path)
                for path in theme.files.walk("templates")
                if "/fonts/" not in path
            ),
            *((theme.files.holder(path), path) for path in fonts),
        ]
        return key_of(
            *(path + files.identify(path)[1] for files, path in sources),
            repr((theme.name, theme.palette, theme.stacks, context.edition, context.labels)),
            repr(theme.figures),
            repr((context.book.manifest.language, figures.measure, figures.reverses_dice)),
        )
