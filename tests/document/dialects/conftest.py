import pytest


@pytest.fixture
def loose(desk):
    """Renders a folder of files that has no `book.yaml`."""

    def render(files, target="site"):
        for name, content in files.items():
            desk.project.write(f"site/{name}", content)
        return desk.render(target=target)

    return render
