"""Where a file was saved is said once."""


def test_a_dialog_that_shows_the_outcome_needs_no_notice(launch):
    app = launch("3")
    exports = app.workspace.exports
    exports.set_learner("Ada")
    app.choose("hand in")
    app.click("hand in")
    assert ("Ada.zip" in exports.outcome, app.session.notice) == (True, "")
    app.workspace.close_popup()
    exports.save_picture()
    assert app.session.notice.startswith("Saved")
