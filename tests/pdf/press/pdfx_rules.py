"""The rules of PDF/X-1a:2001, checked on a file's bytes without our code or a PDF library."""

import re
import zlib

FORBIDDEN = """
    ObjStm XRef Encrypt SMask Group BM DeviceRGB CalRGB CalGray Lab ICCBased Annots AcroForm AA
    OpenAction JavaScript EmbeddedFiles OPI Ref Alternates PS TR TR2 HTP OCProperties ArtBox
    LZWDecode JPXDecode JBIG2Decode OpenType UserUnit
"""
OPERATORS = """
    q Q cm w J j M d ri i gs m l c v y h re S s f F f* B B* b b* n W W* BT ET Tc Tw Tz TL Tf Tr Ts
    Td TD Tm T* Tj TJ g G k K cs CS scn SCN sh Do BMC BDC EMC
"""


def objects(data):
    """Each object's dictionary, and its stream if that is not a picture."""
    found, position = {}, 0
    while start := re.compile(rb"(\d+) 0 obj\s(.*?)\s(stream\n|endobj)", re.S).search(
        data, position
    ):
        head, position, stream = start[2].decode("latin-1"), start.end(), b""
        if start[3] != b"endobj":
            end = position + int(re.search(r"/Length (\d+)", head)[1])
            if "/FlateDecode" in head and "/Image" not in head:
                stream = zlib.decompress(data[position:end])
            position = end
        found[int(start[1])] = head, stream
    return found


def box(page, name):
    found = re.search(rf"/{name} \[([^]]*)]", page) or re.search(r"/MediaBox \[([^]]*)]", page)
    return [float(n) for n in found[1].split()]


def is_inside(inner, outer):
    return all(inner[n] >= outer[n] and inner[n + 2] <= outer[n + 2] for n in (0, 1))


def assert_pdfx(data, condition):
    found = objects(data)
    heads = [head for head, _ in found.values()]
    everything, trailer = "\n".join(heads), data[data.rindex(b"trailer") :].decode()
    assert data.startswith(b"%PDF-1.3\n") and "/ID [<" in trailer
    assert not set(FORBIDDEN.split()) & set(re.findall(r"/(\w+)", everything + trailer))
    assert all(float(alpha) == 1 for alpha in re.findall(r"/(?:ca|CA) ([\d.]+)", everything))
    info, _ = found[int(re.search(r"/Info (\d+)", trailer)[1])]
    assert "/GTS_PDFXVersion (PDF/X-1:2001)" in info and "/Trapped /False" in info
    assert "/GTS_PDFXConformance (PDF/X-1a:2001)" in info and re.search(r"/Title [(<]\w", info)
    assert len(re.findall(r"/(?:Creation|Mod)Date \(D:\d{14}", info)) == 2
    assert everything.count("/S /GTS_PDFX") == 1 and "/DestOutputProfile" not in everything
    assert f"/OutputConditionIdentifier ({condition})" in everything
    assert "/RegistryName (http://www.color.org)" in everything
    fonts = [head for head in heads if "/Type /FontDescriptor" in head]
    assert fonts and all("/FontFile" in font for font in fonts)
    pages = [head for head in heads if re.search(r"/Type /Page\b", head)]
    for page in pages:
        assert "/TrimBox" in page
        trim, bleed, media = (box(page, f"{name}Box") for name in ("Trim", "Bleed", "Media"))
        assert is_inside(trim, bleed) and is_inside(bleed, media)
    drawn = [found[int(re.search(r"/Contents (\d+)", page)[1])][1] for page in pages]
    drawn += [stream for head, stream in found.values() if "/BBox" in head]
    assert any(drawn)
    for content in drawn:
        assert_content(content.decode("latin-1"))


def assert_content(content):
    bare = re.sub(r"\((?:\\.|[^\\()])*\)|<[0-9a-fA-F\s]*>|/[^\s/<>\[\]()]*|[][<>]", " ", content)
    depth, allowed = 0, set(OPERATORS.split())
    for word in bare.split():
        if word[0].isalpha():
            assert word in allowed
            depth += (word == "q") - (word == "Q")
            assert 0 <= depth <= 28, "PDF 1.3 nests no deeper"
