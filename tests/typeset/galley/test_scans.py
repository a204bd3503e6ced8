import base64
import io

import pikepdf
import pytest
from PIL import Image


@pytest.mark.parametrize(("width", "is_embedded"), [(60, False), (3000, False), (60, True)])
def test_a_scan_in_sixteen_bit_greys_keeps_its_tones(project, width, is_embedded):
    Image.new("I;16", (width, width // 3), 40000).save(scan := io.BytesIO(), "PNG")
    project.write("notes/scan.png", scan.getvalue())
    embedded = f"data:image/png;base64,{base64.b64encode(scan.getvalue()).decode()}"
    address = embedded if is_embedded else "scan.png"
    project.write("notes/map.md", f"# Map\n\n![A map]({address}){{width=28%}}\n")
    project.build("notes", "--only", "pdf")
    with pikepdf.open(project.root / "build/notes/handbook.pdf") as pdf:
        streams = (each for each in pdf.objects if isinstance(each, pikepdf.Stream))
        (picture,) = (each for each in streams if each.get("/Subtype") == "/Image")
        assert pikepdf.PdfImage(picture).as_pil_image().convert("L").getextrema() == (156, 156)
