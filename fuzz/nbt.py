"""NBT in each encoding: what can be read can be written, and then stays the same."""

from proxy.wire import WireError, nbt

ENCODINGS = (nbt.NETWORK, nbt.DISK, nbt.JAVA)


def check(data: bytes) -> None:
    for encoding in ENCODINGS:
        try:
            value = nbt.loads(data, encoding)
        except WireError:
            continue
        written = nbt.dumps(value, encoding)
        assert nbt.dumps(nbt.loads(written, encoding), encoding) == written


def seeds() -> list[bytes]:
    value = {
        "numbers": {
            "b": nbt.Byte(-1),
            "s": nbt.Short(2),
            "i": 3,
            "l": nbt.Long(4),
            "f": 0.5,
            "d": nbt.Double(2),
        },
        "arrays": [{"b": b"ab", "i": nbt.IntArray([1]), "l": nbt.LongArray([2])}],
        "text": ["卓\0🃏"],
    }
    return [nbt.dumps(value, encoding) for encoding in ENCODINGS]
