"""Changes written back: exactly what was meant, and everything else as it was."""

import codecs
import errno
import os
import re
import sys

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from config import ConfigError, SignPlace, edit, load
from config.load import default_bytes
from engine.settings import Settings

HERE, THERE = SignPlace(x=1, y=2, z=3), SignPlace(x=-4, y=5, z=6, dimension="nether")
FILE = """\
# Our server
tables:
    # The busy one
    main: {}   # by the spawn
    old:
        CPU:
            Difficulty: "Easy"   # for children

# About CPUs
cpu:
    count: null
"""


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "uno.yml"
    path.write_bytes(FILE.encode())
    return path


def test_a_value_changes_in_place_under_the_spelling_that_is_there(path):
    edit.set_keys(path, "old", {"cpu.difficulty": "hard"})
    assert path.read_text() == FILE.replace('"Easy"', "hard")


def test_an_empty_table_opens_out_below_its_comment(path):
    edit.set_keys(path, "main", {"cpu.count": 2})
    edit.set_sign(path, "main", "join", HERE)
    assert path.read_text() == FILE.replace(
        "main: {}   # by the spawn\n",
        "main:   # by the spawn\n      cpu:\n        count: 2\n"
        "      signs:\n        join:\n          - {x: 1, y: 2, z: 3, dimension: overworld}\n",
    )


def test_deleting_a_table_keeps_the_comments_around_it(path):
    edit.delete_table(path, "old")
    assert path.read_text() == FILE[: FILE.index("    old:")] + FILE[FILE.index("\n# About") :]


@pytest.mark.parametrize(
    "name", ["no", "1", "null", "卓1", "a: b", "#x", "*x", "<<", 'it\'s "x"', "§c%s", "🎴"]
)
def test_any_name_comes_and_goes_without_a_trace(path, name):
    assert list(edit.create_table(path, name).tables) == ["main", "old", name]
    assert edit.set_keys(path, name, {"cpu.count": 1}).tables[name].settings.cpu.count == 1
    edit.delete_table(path, name)
    assert path.read_text("utf-8") == FILE


@pytest.mark.parametrize(
    ("mark", "encoding"), [(codecs.BOM_UTF8, "utf-8"), (codecs.BOM_UTF16_LE, "utf-16-le")]
)
def test_notepads_encoding_and_line_endings_stay(path, mark, encoding):
    def saved(text):
        return mark + text.replace("Our", "🎴卓").replace("\n", "\r\n").encode(encoding)

    path.write_bytes(saved(FILE))
    edit.set_keys(path, "old", {"cpu.difficulty": "hard"})
    assert path.read_bytes() == saved(FILE.replace('"Easy"', "hard"))


def test_the_bukkit_shorthand_is_changed_where_it_stands(path):
    path.write_text("tables:\n  a: {cpu_difficulty: easy}\n")
    edit.set_keys(path, "a", {"cpu.difficulty": "hard"})
    assert path.read_text() == "tables:\n  a: {cpu_difficulty: hard}\n"


def test_a_sign_that_is_set_again_moves(path):
    edit.set_sign(path, "main", "join", HERE)
    edit.set_sign(path, "main", "join", THERE)
    tables = edit.set_sign(path, "old", "leave", HERE).tables
    assert (tables["main"].signs.join, tables["old"].signs.leave) == ((THERE,), (HERE,))
    assert edit.delete_sign(path, THERE).tables["main"].signs.join == ()


SHARED = "tables:\n  a: &a {cpu: {count: 1}}\n  b: *a\n  c:\n    <<: *a\n"


@pytest.mark.parametrize("name", ["b", "c"])
def test_a_table_that_borrows_anothers_settings_gets_its_own(path, name):
    path.write_text(SHARED)
    tables = edit.set_keys(path, name, {"cpu.difficulty": "hard"}).tables
    cpus = {
        other: (table.settings.cpu.count, table.settings.cpu.difficulty) for other, table in tables.items()
    }
    assert cpus == dict.fromkeys("abc", (1, "normal")) | {name: (1, "hard")}


@pytest.mark.parametrize(
    ("text", "change", "cause"),
    [
        (SHARED, lambda path: edit.set_keys(path, "a", {"cpu.count": 2}), "edit the file by hand"),
        (SHARED, lambda path: edit.delete_table(path, "a"), "anchor"),
        (FILE, lambda path: edit.set_keys(path, "main", {"game.hand-size": 20}), "lower it to 13"),
        (FILE, lambda path: edit.create_table(path, "MAIN"), "already"),
        (FILE, lambda path: edit.set_sign(path, "gone", "join", HERE), "no longer in the file"),
        ("tables: {a: }", lambda path: edit.delete_table(path, "a"), "the last table"),
        ("~", lambda path: edit.set_keys(path, "main", {"cpu.difficulty": "hard"}), "edit the file by hand"),
        ("tables:\n  ? a", lambda path: edit.set_keys(path, "a", {"cpu.count": 1}), "edit the file by hand"),
        ("cpu: {cuont: 1}", lambda path: edit.create_table(path, "b"), "did you mean `count`"),
    ],
)
def test_a_refused_change_leaves_the_file_alone(path, text, change, cause):
    path.write_text(text)
    with pytest.raises(ConfigError, match=cause):
        change(path)
    assert path.read_text() == text


def test_a_failed_write_leaves_the_old_file_and_nothing_else(path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(ConfigError, match="No space left"):
        edit.create_table(path, "new")
    assert path.read_text() == FILE
    assert list(path.parent.iterdir()) == [path]


@pytest.mark.skipif(sys.platform == "win32", reason="POSIX modes and links")
def test_a_link_stays_a_link_and_the_mode_stays(path):
    path.chmod(0o640)
    link = path.with_name("link.yml")
    link.symlink_to(path)
    edit.create_table(link, "new")
    assert link.is_symlink()
    assert path.stat().st_mode & 0o777 == 0o640
    assert "new" in load(path).tables


def test_a_typed_setting_is_read_as_the_files_are():
    assert edit.typed_setting("CPU.fill_to", "３") == {"cpu.fill-to": 3}
    assert edit.typed_setting("cpu.count", "null") == {"cpu.count": None}
    with pytest.raises(ConfigError, match="did you mean `hard`"):
        edit.typed_setting("cpu.difficulty", "hrad")


SIGNED = {
    "tables": {"main": {"signs": {"join": [HERE.model_dump(), THERE.model_dump()]}, "cpu": {"count": 1}}}
}
LAYOUTS = [
    default_bytes().decode(),
    "",
    "# only a comment",
    "---\n# a\ntables: ~ # b\n...\n",
    "{}",
    "server-name: >\n  UNO\n\n# a\n",
    "tables:\n  main: # a\n    cpu: []\n    signs:\n      join:\n        x: 1 # b\n"
    "        y: 2\n        z: 3\n",
    "tables: { # a\n  main: {cpu: {count: }, signs: {join: {x: 1, y: 2, z: 3}}}, # b\n  x: {},\n} # c\n",
    "  tables：\n\xa0\xa0\xa0\xa0main:\u3000{cpu: {count: 1}}\n",
    "tables: {main, x}",
    *(yaml.safe_dump(SIGNED, default_flow_style=flow, indent=4) for flow in (True, False, None)),
]
NAMES = st.sampled_from(["main", "x", "no"])
STEPS = st.one_of(
    st.tuples(st.just("table"), NAMES),
    st.tuples(st.just("cpu.count"), NAMES, st.sampled_from([None, 2])),
    st.tuples(st.just("rules.stacking.enabled"), NAMES, st.booleans()),
    st.tuples(st.sampled_from(["join", "leave", "unsign"]), NAMES, st.sampled_from([HERE, THERE])),
)


@pytest.mark.parametrize("text", LAYOUTS, ids=range(len(LAYOUTS)))
@settings(max_examples=8, deadline=None, derandomize=True, database=None)
@given(steps=st.lists(STEPS, min_size=3, max_size=8))
def test_any_layout_takes_any_changes(tmp_path_factory, text, steps):
    path = tmp_path_factory.mktemp("edit") / "uno.yml"
    path.write_bytes(text.encode())

    def state():
        tables = load(path).tables.values()
        signs = {
            p: (t.name, kind) for t in tables for kind, places in t.signs.by_kind().items() for p in places
        }
        return {table.name: table.settings for table in tables}, signs

    tables, signs = state()
    comments = re.findall("#.*", text)
    for what, name, *rest in steps:
        if name not in tables:
            edit.create_table(path, name)
            tables[name] = Settings()
        elif what == "table" and len(tables) > 1:
            edit.delete_table(path, name)
            del tables[name]
            signs = {place: owner for place, owner in signs.items() if owner[0] != name}
            comments = [] if "  main: # a" in text else comments  # A table's own comments go with it.
        elif "." in what:
            edit.set_keys(path, name, {what: rest[0]})
            tables[name] = tables[name].override({what: rest[0]})
        elif what != "table":
            if what == "unsign":
                edit.delete_sign(path, rest[0])
                signs.pop(rest[0], None)
            else:
                edit.set_sign(path, name, what, rest[0])
                signs[rest[0]] = name, what
            comments = [comment for comment in comments if not (comment == "# b" and "x: 1 # b" in text)]
        assert state() == (tables, signs)
        assert set(comments) <= set(re.findall("#.*", path.read_text("utf-8")))
