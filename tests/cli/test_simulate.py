import json
import os
import re
import subprocess
import sys

import pytest


def simulate(arguments, **env):
    command = [sys.executable, "-m", "proxy", "simulate", *arguments.split()]
    env = os.environ | {"PYTHONUTF8": "1"} | env
    return subprocess.run(command, env=env, capture_output=True, encoding="utf-8", timeout=120)


def test_a_seed_gives_the_same_counts_in_any_process():
    runs = [
        simulate(f"hard Normal easy random --games 150 --seed {seed} --json", PYTHONHASHSEED=hashing)
        for seed, hashing in ((5, "1"), (5, "2"), (6, "1"))
    ]
    first, again, other = (json.loads(run.stdout) for run in runs)
    assert first == again != other
    assert (list(first), first["games"], sum(first["wins"]), len(first["wins"])) == (
        ["games", "wins"],
        150,
        150,
        4,
    )
    assert runs[0].stderr == ""


def test_a_terminal_gets_a_progress_bar_and_intervals():
    done = simulate("normal easy --games 100", FORCE_COLOR="1", TERM="xterm")
    assert "Playing" in done.stderr
    assert len(re.findall(r"\d+\.\d% to \d+\.\d%", done.stdout)) == 2


@pytest.mark.parametrize(
    ("arguments", "words"),
    [("hard", "2 to 10"), ("hard expert", "'expert'"), ("easy easy --games 0", "--games")],
)
def test_bad_arguments(arguments, words):
    done = simulate(arguments)
    assert (done.returncode, done.stdout) == (2, "")
    assert words in done.stderr
