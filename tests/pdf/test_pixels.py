import pikepdf
import pytest
from pikepdf import Name

from rulewright.pdf.pixels import pixels_of


@pytest.mark.parametrize(
    ("decode", "expected"),
    [({}, (0, 51, 204, 255)), ({"Decode": [1, 0, 1, 0, 0, 1, 0, 0.2]}, (255, 204, 204, 51))],
)
def test_an_image_is_read_as_shown_without_its_mask(decode, expected):
    with pikepdf.new() as pdf:
        shape = {"Subtype": Name.Image, "Width": 1, "Height": 1, "BitsPerComponent": 8}
        mask = pdf.make_stream(b"\0", ColorSpace=Name.DeviceGray, **shape)
        inks = bytes([0, 51, 204, 255])
        image = pdf.make_stream(inks, ColorSpace=Name.DeviceCMYK, SMask=mask, **shape, **decode)
        assert pixels_of(pikepdf.PdfImage(image)).getpixel((0, 0)) == expected
