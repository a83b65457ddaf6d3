import os

import pytest

from proxy.transport.keys import load_server_key


def test_the_key_is_made_once_and_is_private(tmp_path):
    path = tmp_path / "data" / "key.pem"

    assert load_server_key(path).public_key() == load_server_key(path).public_key()
    assert os.name == "nt" or path.stat().st_mode & 0o777 == 0o600


def test_a_damaged_key_is_reported_and_left_alone(tmp_path):
    path = tmp_path / "key.pem"
    path.write_text("oops")

    with pytest.raises(OSError, match="restore it, or delete it"):
        load_server_key(path)
    assert path.read_text() == "oops"
