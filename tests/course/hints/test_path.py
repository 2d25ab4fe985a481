"""The hints alone lead through every build step, and keep to the learner's style on the way."""

import re
import tomllib
from functools import cache
from pathlib import Path

import pytest

from engine.course.checks.build_steps import meets
from engine.course.hints import search
from engine.course.stages import stage
from engine.course.steps import BUILD_IDS
from tests.course.building import verdict
from tests.course.hints.hinting import comments_in, hint_for, new_rows, typed_rows

LEARNERS = tomllib.loads(Path(__file__).with_name("learners.toml").read_text("utf-8"))
CHAINS = tomllib.loads(Path(__file__).with_name("chains.toml").read_text("utf-8"))
MOST_TYPED = 8


def test_every_step_has_an_edit():
    assert tuple(search.EDITS) == BUILD_IDS


def test_the_hints_lead_from_the_starter_file_to_the_end(monkeypatch):
    text = stage("start")
    judged = cache(lambda step_id, edited: verdict(step_id, edited).met)

    def judge_edits(step_id, source):
        """The search asks the learner's own judge about each edit, so it need not run twice."""
        checked = source.texts[source.path]
        return meets(step_id, source) if checked == text else judged(step_id, checked)

    monkeypatch.setattr(search, "meets", judge_edits)
    for step_id in BUILD_IDS:
        hint = hint_for(step_id, text)
        assert hint, step_id
        assert len(typed_rows(text, hint)) <= MOST_TYPED, step_id
        text = hint.text
        assert judged(step_id, text), step_id
    # Someone who takes every hint ends with the very lines that the cards teach.
    assert new_rows(stage(BUILD_IDS[-1]), text) == []
    assert new_rows(text, stage(BUILD_IDS[-1])) == []


@pytest.mark.parametrize("name", LEARNERS)
def test_the_hints_keep_to_a_style(name, monkeypatch):
    learner = LEARNERS[name]
    text = learner["text"]
    passed = []

    def check_only_edits(step_id, source):
        """It would double the test's time to show each file failing before its edit."""
        checked = source.texts[source.path]
        if checked != text and meets(step_id, source):
            passed.append((step_id, checked))
        return (step_id, checked) in passed

    monkeypatch.setattr(search, "meets", check_only_edits)
    for step_id in BUILD_IDS[BUILD_IDS.index(learner["after"]) + 1 :]:
        if step_id in learner.get("passes", []):
            assert verdict(step_id, text).met, step_id
            continue
        hint = hint_for(step_id, text)
        assert hint, step_id
        assert (step_id, hint.text) in passed
        typed = typed_rows(text, hint)
        assert len(typed) <= MOST_TYPED, (step_id, typed)
        if step_id not in learner.get("except", []):
            assert not any(re.search(learner["never"], row) for row in typed), (step_id, typed)
        assert comments_in(hint.text) == comments_in(text), step_id
        assert all(piece in hint.text for piece in learner["keeps"]), step_id
        text = hint.text


@pytest.mark.parametrize("name", CHAINS)
def test_a_chain_of_another_shape_grows_into_hair_in_that_shape(name):
    chain = CHAINS[name]
    text = chain["text"]
    for step_id in BUILD_IDS[BUILD_IDS.index("rest-length") : BUILD_IDS.index(chain["until"]) + 1]:
        hint = hint_for(step_id, text)
        assert len(typed_rows(text, hint)) <= MOST_TYPED, step_id
        assert chain["keeps"] in hint.text, step_id
        text = hint.text
