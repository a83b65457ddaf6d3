"""What the fuzzer found in the declared layouts."""

import pytest

from proxy.bedrock.packets.entities import METADATA, Data
from proxy.wire import Reader, Writer


@pytest.mark.parametrize("key", [1, Data.NAME], ids=["an undeclared key", "a declared key of another kind"])
def test_any_entity_metadata_that_can_be_read_is_written_back(key):
    data, writer = bytes([1, key, 2, 2, 40]), Writer()
    METADATA.write(writer, METADATA.read(Reader(data)))
    assert writer.getvalue() == data
