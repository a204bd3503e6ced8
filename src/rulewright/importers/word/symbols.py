"""The Unicode for Word's symbol fonts, whose characters are stored as letters, and equations."""

from __future__ import annotations

from xml.etree.ElementTree import Element

from rulewright.importers.word.package import setting

UNKNOWN = "\ufffd"


def _rows(rows: dict[int, str]) -> dict[int, str]:
    return {start + n: character for start, row in rows.items() for n, character in enumerate(row)}


_FONTS = {
    "symbol": _rows(
        {
            0x20: " !∀#∃%&∋()∗+,−./0123456789:;<=>?",
            0x40: "≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_",
            0x61: "αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼",
            0xA0: "€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…",
            0xC4: "⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊⟨®©™∑",
        }
    ),
    "wingdings": _rows(
        {
            0x20: " ✏✂✁",
            0x28: "☎✆✉",
            0x3E: "✇✍",
            0x41: "✌",
            0x45: "☜☞☝☟",
            0x4A: "☺😐☹",
            0x4E: "☠⚐",
            0x51: "✈☼",
            0x54: "❄",
            0x56: "✞",
            0x58: "✠✡☪☯",
            0x5D: "☸♈♉♊♋♌♍♎♏♐♑♒♓&&●❍■□□❑❒⬧⧫◆❖⬥⌧",
            0x7A: "⌘❀✿❝❞",
            0x80: "⓪①②③④⑤⑥⑦⑧⑨⑩⓿❶❷❸❹❺❻❼❽❾❿",
            0x9E: "·•▪○○○◉◎❍▪◻",
            0xAA: "✦★✶✴✹✵",
            0xD5: "⌫⌦",
            0xD8: "➢",
            0xDF: "←→↑↓↖↗↙↘←→↑↓↖↗↙↘⇦⇨⇧⇩⬄⇳",
            0xFB: "✗✓☒☑",
        }
    ),
    "wingdings 2": _rows({0x20: " ", 0x4F: "✗✓☒☑☒☒", 0x97: "●", 0xA3: "☐"}),
    "wingdings 3": _rows({0x20: " ←→↑↓↖↗↙↘", 0x70: "▲▼△▽◀▶◁▷"}),
    "webdings": _rows({0x20: " ", 0x33: "◀▶▲▼", 0x61: "✓", 0x63: "□", 0x72: "✕"}),
}


def in_unicode(text: str, font: str) -> str:
    """`text` as `font` shows it. A symbol that we do not know becomes `UNKNOWN`."""
    if (symbols := _FONTS.get(font.lower())) is None:
        return text
    # Word moves a symbol font's characters to U+F000 and up, and leaves other Unicode alone.
    codes = (ord(c) - 0xF000 if "\uf000" <= c <= "\uf0ff" else ord(c) for c in text)
    return "".join(symbols.get(code, UNKNOWN) if code < 0x100 else chr(code) for code in codes)


def equation_text(element: Element) -> str:
    """An equation on one line, as in `(level + 1)/2`."""

    def part(tag: str) -> str:
        found = element.find(tag)
        text = "" if found is None else equation_text(found)
        return text if text.isalnum() or not text else f"({text})"

    def marked(mark: str, tag: str) -> str:
        return mark + text if (text := part(tag)) else ""

    match element.tag:
        case "t":
            return element.text or ""
        case "del" | "moveFrom":
            return ""
        case "r" if element.find("rPr/vanish") is not None:
            return ""
        case "f":
            return f" {part('num')}/{part('den')} "
        case "sSup" | "sSub" | "sSubSup":
            return part("e") + marked("_", "sub") + marked("^", "sup") + " "
        case "rad":
            return f" {part('deg')}√{part('e')} "
        case "nary":
            sign = setting(element, "naryPr/chr") or "∫"
            return f"{sign}{marked('_', 'sub')}{marked('^', 'sup')} {part('e')}"
        case "d":
            inside = ", ".join(map(equation_text, element.iterfind("e")))
            opening, closing = setting(element, "dPr/begChr"), setting(element, "dPr/endChr")
            return f"{opening or '('}{inside}{closing or ')'}"
        case "m" | "mr" | "eqArr" | "func" | "limLow" | "limUpp" | "oMathPara":
            return " ".join(filter(None, map(equation_text, element)))
    return "".join(map(equation_text, element))
