import re

from tests.support import write_handbook


def test_notes_are_numbered_and_keep_their_own_markup(project):
    write_handbook(project, '# A\n\n{{ term("A") }}^[one <span lang="fr">y</span>.] B^[two]')
    project.build("--only", "web")
    page = (project.root / "build/game/web/index.html").read_text()
    calls = re.sub(r"<sup.*?>(\d)</a></sup>", r"[\1]", page)
    assert '<p><span class="term" id="a--term-a">A</span>[1] B[2]</p>' in calls
    assert re.findall(r'<li id="(_note.*?)">(.*?) <a', page) == [
        ("_note-1-1", 'one <span lang="fr">y</span>.'),
        ("_note-1-2", "two"),
    ]
