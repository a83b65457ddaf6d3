import subprocess
import sys
from pathlib import Path

import pytest

from tests.support import need


def diff(*arguments):
    command = [sys.executable, "-m", "scripts.diff_protocols", *arguments]
    return subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True, check=False)


@pytest.fixture
def installed():
    need("node")


def test_it_lists_our_changed_packets_and_no_others(installed):
    listed = diff("1.26.51", "1.26.60").stdout
    assert "LevelChunk (58), in proxy/bedrock/packets/chunks.py" in listed
    assert '+ "name": "client_biome_update"' in listed
    # This one changed only in a type nested inside it.
    assert "InventoryTransaction (30)" in listed
    assert "ModalFormRequest" not in listed


def test_a_version_does_not_differ_from_itself(installed):
    assert diff("1.26.60", "1.26.60").stdout == "None of our packets differ.\n"


def test_an_unknown_version_is_one_clear_line(installed):
    result = diff("1.26.60", "9.9")
    assert result.returncode == 1
    assert result.stderr.startswith("This minecraft-data has no Bedrock 9.9; its newest are 1.26.")
