import pytest

from tests.render.prose.desk import Desk


@pytest.fixture
def desk(project):
    return Desk(project)
