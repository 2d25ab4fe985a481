import pytest

from engine.course.course import Course
from tests.course.sample import write_sample


@pytest.fixture
def course(tmp_path):
    return Course(write_sample(tmp_path / "course"))
