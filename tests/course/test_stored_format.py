"""What version 1 stored must open whole in every later release. Never edit this dump."""

import sqlite3
from contextlib import closing

from engine.course.course import Course
from engine.live.tweaks import Tweak

VERSION_1 = """
PRAGMA user_version = 1;
CREATE TABLE facts (kind TEXT, owner TEXT, name TEXT, value TEXT, PRIMARY KEY (kind, owner, name));
INSERT INTO facts VALUES
    ('place', '', 'lesson', '"damped-spring"'),
    ('place', '', 'sketch', '"sketches/03_damped_spring.py"'),
    ('tweak', 'sketches/03_damped_spring.py', 'damping', '[2.5, 10]'),
    ('answer', 'damped-spring', 'choice', '"Lower"'),
    ('editor', '', 'name', '"Thonny"'),
    ('pass', 'damped-spring', 'rest', '{"source": "x = 1", "tweaks": [["x", 2]], "helpers": {}}');
"""


def test_progress_of_version_1_opens_whole(tmp_path):
    with closing(sqlite3.connect(Course(tmp_path).store.path)) as database:
        database.executescript(VERSION_1)
    course = Course(tmp_path)
    lesson, store = course.last_target().lesson, course.store
    assert (lesson.id, course.passes(lesson)) == ("damped-spring", 1)
    assert store.tweaks(lesson.sketch) == {"damping": Tweak(2.5, 10)}
    assert store.get("pass", lesson.id)["rest"]["source"] == "x = 1"
    assert store.get("answer", lesson.id) == {"choice": "Lower"}
    assert store.get("editor", "") == {"name": "Thonny"}
    assert store.notices == []
