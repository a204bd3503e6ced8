import pikepdf

from tests.support import write_handbook


def test_a_press_file_and_its_booklet_keep_the_version_and_the_isbn(project):
    manifest = "version: '1.10'\nisbn: 978-0-306-40615-7"
    write_handbook(project, "# Rules\n\nRoll.", settings="booklet: {}", manifest=manifest)
    project.run("build", "--edition", "press", "--jobs", "1")
    for name in "handbook-press.pdf", "handbook-booklet-press.pdf":
        with pikepdf.open(project.root / "build/game" / name) as pdf:
            assert (pdf.docinfo.Version, pdf.docinfo.ISBN) == ("1.10", "9780306406157")
