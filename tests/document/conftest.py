import pytest

from tests.document.desk import Desk


@pytest.fixture
def desk(project):
    return Desk(project)
