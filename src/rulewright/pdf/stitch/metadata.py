"""What a PDF says about itself: its title, its language, and how a viewer should show it."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from html import escape

from rulewright.theme.direction import direction_of
from rulewright.typeset.assembly.pdf_file import PdfFile, stream_of
from rulewright.typeset.painting import pdf_string

PRODUCER = "Rulewright"
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_XMP = """<?xpacket begin="\ufeff" id="W5M0MpCehiHzreSzNTczkc9d"?>
<x:xmpmeta xmlns:x="adobe:ns:meta/">
<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
<rdf:Description rdf:about="" xmlns:dc="http://purl.org/dc/elements/1.1/"
 xmlns:pdf="http://ns.adobe.com/pdf/1.3/" xmlns:xmpMM="http://ns.adobe.com/xap/1.0/mm/"
 xmlns:pdfuaid="http://www.aiim.org/pdfua/ns/id/">{}</rdf:Description>
</rdf:RDF>
</x:xmpmeta>
<?xpacket end="w"?>"""


@dataclass(frozen=True)
class Metadata:
    title: str
    authors: Sequence[str] = ()
    language: str = "en"
    version: str = ""
    isbn: str = ""

    def catalog_entries(self, file: PdfFile) -> str:
        xmp = file.add_stream(stream_of(self._xmp(), "/Type/Metadata/Subtype/XML"))
        direction = "/Direction/R2L" * (direction_of(self.language) == "rtl")
        return (
            f"/Lang<{self.language.encode().hex()}>/Metadata {xmp} 0 R"
            f"/ViewerPreferences<</DisplayDocTitle true{direction}>>"
        )

    def trailer_entries(self, file: PdfFile) -> str:
        facts = {"Title": self.title, "Author": "; ".join(self.authors), "Producer": PRODUCER}
        # These are in the XMP too, but imposed sheets and press files do not keep that.
        facts |= {"Version": self.version, "ISBN": self.isbn}
        entries = "".join(f"/{k}{pdf_string(v).decode()}" for k, v in facts.items() if v)
        return f"/Info {file.add(f'<<{entries}>>')} 0 R"

    def _xmp(self) -> bytes:
        title = f'<rdf:li xml:lang="x-default">{_text(self.title)}</rdf:li>'
        authors = "".join(f"<rdf:li>{_text(author)}</rdf:li>" for author in self.authors)
        properties = {
            "dc:title": f"<rdf:Alt>{title}</rdf:Alt>",
            "dc:creator": authors and f"<rdf:Seq>{authors}</rdf:Seq>",
            "dc:identifier": self.isbn and f"urn:isbn:{self.isbn}",
            "xmpMM:VersionID": _text(self.version),
            "pdf:Producer": PRODUCER,
            "pdfuaid:part": "1",
        }
        elements = (f"<{name}>{xml}</{name}>" for name, xml in properties.items() if xml)
        return _XMP.format("".join(elements)).encode()


def _text(text: str) -> str:
    return escape(_NOT_XML.sub("", text))
