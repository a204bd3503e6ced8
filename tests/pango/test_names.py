import pytest

from rulewright.pango.libraries import file_names
from rulewright.pango.paths import windows_path

LIBRARIES = "libpangoft2-1.0-0 libpango-1.0-0 libharfbuzz-0 libfontconfig-1 libgobject-2.0-0"
ON_A_MAC = "libpangoft2-1.0.0 libpango-1.0.0 libharfbuzz.0 libfontconfig.1 libgobject-2.0.0"


@pytest.mark.parametrize(
    ("platform", "shipped"),
    [
        ("win32", "pangoft2-1.0-0 pango-1.0-0 harfbuzz fontconfig-1 gobject-2.0-0"),
        ("win32", LIBRARIES),
        (
            "darwin",
            ON_A_MAC,
        ),
    ],
    ids=["conda-forge on Windows", "MSYS2", "macOS"],
)
def test_each_library_is_found_by_the_name_that_it_ships_under(platform, shipped):
    suffix = ".dll" if platform == "win32" else ".dylib"
    for library, stem in zip(LIBRARIES.split(), shipped.split(), strict=True):
        assert stem + suffix in file_names(library, platform)


@pytest.mark.parametrize(
    ("path", "code_page", "expected"),
    [
        (r"C:\Users\José\a.ttf", "cp1252", b"C:/Users/Jos\xe9/a.ttf"),
        (r"D:\Łódź\a.ttf", "cp1250", b"D:/\xa3\xf3d\x9f/a.ttf"),
        (r"D:\Łódź\a.ttf", "cp1252", None),
        (r"D:\表\a.ttf", "cp932", None),
        (rf"C:\{'deep' * 70}\a.ttf", "cp1252", None),
    ],
)
def test_a_font_path_on_windows_is_in_the_legacy_code_page(path, code_page, expected):
    assert windows_path(path, code_page) == expected
