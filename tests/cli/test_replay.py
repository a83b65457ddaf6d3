import json
import os
import re
import subprocess
import sys
from pathlib import Path

DOC = (Path(__file__).parents[2] / "docs" / "records.md").read_text(encoding="utf-8")


def block(language):
    return re.search(rf"```{language}\n(.*?)```", DOC, re.S)[1]


def replay(tmp_path, text, *flags):
    if text is not None:
        (tmp_path / "game.yml").write_text(text, encoding="utf-8")
    command = [sys.executable, "-m", "proxy", "replay", "game.yml", *flags]
    env = os.environ | {"PYTHONUTF8": "1"}
    return subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, encoding="utf-8", timeout=120)


def test_the_example_in_the_docs_prints_what_they_say(tmp_path):
    assert json.loads(replay(tmp_path, block("yaml"), "--json").stdout) == json.loads(block("json"))
    assert replay(tmp_path, block("yaml")).stdout == block("text")


def test_refused_moves_are_listed_and_the_replay_goes_on(tmp_path):
    text = """
    names: {A: '[red]卓'}
    hands: {A: [r1], B: [b3, w]}
    top: r4
    moves: [B draw, wait 1, A pass, A play r1]
    """
    assert json.loads(replay(tmp_path, text, "--json").stdout) == {
        "turn": None,
        "top": "r1",
        "color": "red",
        "pending": 0,
        "hands": {"A": [], "B": ["b3", "w"]},
        "refused": [0, 2],
        "winner": "A",
        "points": 53,
    }
    story = replay(tmp_path, text).stdout
    assert "refused: not your turn" in story
    assert story.endswith("[red]卓 (A) wins, with 53 points in the other hands\n")


def test_a_missing_or_impossible_record_is_one_line(tmp_path):
    done = replay(tmp_path, None)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    done = replay(tmp_path, "hands:\n  A: [w4, w4, w4]\n  B: [w4, w4]\ntop: r1", "--json")
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr == "game.yml:3: hands.B[1]: one `w4` too many: the deck has 4\n"
