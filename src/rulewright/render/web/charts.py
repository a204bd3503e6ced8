"""Gives each chart a second drawing, whose labels stay legible on a phone."""

from __future__ import annotations

import re

from markupsafe import Markup

from rulewright.render.manuscript import Chapter

PHONE_MEASURE = 24.0
"""In em."""
_PLOT = re.compile(r'<svg [^>]*class="plot".*?</svg>', re.DOTALL)


def with_narrow_charts(chapter: Chapter) -> Markup:
    narrow = {
        plot: "".join(_PLOT.findall(redraw(PHONE_MEASURE)))
        for html, redraw in chapter.charts.items()
        for plot in _PLOT.findall(html)
    }
    return Markup(_PLOT.sub(lambda plot: plot[0] + narrow.get(plot[0], ""), chapter.html))
