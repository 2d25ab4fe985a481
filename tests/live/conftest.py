import pytest

from tests.live.desk import Desk


@pytest.fixture
def launch(tmp_path):
    return lambda source, **more: Desk(tmp_path, source, **more)
