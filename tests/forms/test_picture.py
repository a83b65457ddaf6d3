from scripts import render_hand


def test_the_readmes_picture_shows_todays_form():
    assert render_hand.TARGET.read_text("utf-8") == render_hand.draw(), "run scripts/render_hand.py"
