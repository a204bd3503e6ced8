from rulewright.diff.errata.passages import SectionReader
from tests.document.desk import Desk, png


def test_a_maps_numbers_are_part_of_its_picture_and_not_a_figure_in_the_text(project):
    project.write("content/game/plan.png", png(300, 200))

    def opening(across):
        rooms = f'## Gate {{at="{across}% 20%"}}\n\n## Pool {{at="80% 80%"}}'
        rendered = Desk(project).chapter(f"![A plan](plan.png){{.map}}\n\n{rooms}").clean()
        return SectionReader({}, str).read(rendered.manuscript.chapters)[0].passages

    assert [(passage.kind, passage.text) for passage in opening(20)] == [("picture", "A plan")]
    assert opening(20) == opening(20) != opening(40)
