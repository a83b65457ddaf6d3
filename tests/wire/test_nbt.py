import pytest

from proxy.wire import WireError, nbt


@pytest.mark.parametrize(
    ("encoding", "data"),
    [
        (nbt.NETWORK, "0a00 030161 d804 09016c 08 02 0178 00"),
        (nbt.DISK, "0a0000 03010061 2c010000 0901006c 08 01000000 010078 00"),
        (nbt.JAVA, "0a 03000161 0000012c 0900016c 08 00000001 000178 00"),
    ],
)
def test_each_encoding(encoding, data):
    value = {"a": 300, "l": ["x"]}
    assert nbt.dumps(value, encoding) == bytes.fromhex(data)
    assert nbt.loads(bytes.fromhex(data), encoding) == value


def test_java_strings_are_modified_utf8():
    data = bytes.fromhex("08 0008 c080 eda0bc edb38f")
    assert nbt.dumps("\0🃏", nbt.JAVA) == data
    assert nbt.loads(data, nbt.JAVA) == "\0🃏"


def test_an_empty_list_keeps_its_element_tag():
    data = bytes.fromhex("0900 0a 00")
    assert nbt.dumps(nbt.loads(data, nbt.NETWORK), nbt.NETWORK) == data


def test_nesting_is_bounded():
    def nested(depth):
        return b"\x0a\x00" * depth + b"\x00" * depth

    assert nbt.loads(nested(nbt.MAX_DEPTH), nbt.NETWORK)
    with pytest.raises(WireError, match="nested"):
        nbt.loads(nested(nbt.MAX_DEPTH + 1), nbt.NETWORK)


def test_the_number_of_tags_is_bounded():
    data = nbt.dumps([{}] * nbt.MAX_TAGS, nbt.NETWORK)
    with pytest.raises(WireError, match="tags"):
        nbt.loads(data, nbt.NETWORK)


def test_a_huge_list_of_end_tags_is_refused():
    with pytest.raises(WireError, match="unknown NBT tag 0"):
        nbt.loads(bytes.fromhex("09 00 7fffffff"), nbt.JAVA)
