"""All that a chapter's HTML depends on, apart from its own text."""

from __future__ import annotations

from dataclasses import dataclass

from rulewright.render.context import Context

_STRAIGHT = "\"\"''"
_UNTITLED = ("read-aloud", "readaloud", "quote", "cite", "sidebar", "stat-block", "statblock")


@dataclass(frozen=True)
class Settings:
    gm: bool
    quotes: str
    box_titles: tuple[tuple[str, str], ...]
    one_paragraph: bool = False
    """For a title or a label, in which `1.` starts no list."""

    @classmethod
    def of(cls, context: Context) -> Settings:
        labels = context.labels
        titles = [
            (name.removeprefix("box_").replace("_", "-"), text)
            for name, text in labels.items()
            if name.startswith("box_")
        ]
        quotes = "".join(labels["quotes"].split())
        if len(quotes) != len(_STRAIGHT):
            span = context.book.manifest.labels.get("quotes")  # type: ignore[call-overload]
            hint = "give the double pair and then the single pair, as in `“”‘’`"
            context.report.error("the label `quotes` is four marks", span and span.span, hint)
            quotes = _STRAIGHT
        untitled = [(name, "") for name in _UNTITLED]
        return cls(context.book.variant.gm, quotes, (*untitled, *titles))
