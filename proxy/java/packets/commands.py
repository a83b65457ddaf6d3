"""The command tree. Nodes name each other by index, and the root's index comes last."""

from collections.abc import Sequence
from typing import Annotated, Self

from proxy.java.packets.base import Packet, Route
from proxy.java.versions import tables
from proxy.wire import Reader, WireError, Writer, varint
from proxy.wire.codecs import REST, STRING, U8, VARINT, Codec, array, verbatim
from proxy.wire.layout import Layout, When

ROOT, LITERAL, ARGUMENT = range(3)
EXECUTABLE = 0x04
_KIND, _REDIRECTS, _SUGGESTS = 0x03, 0x08, 0x10

_BOUND_BYTES = {"brigadier:float": 4, "brigadier:double": 8, "brigadier:integer": 4, "brigadier:long": 8}
_OPTION_BYTES = {"brigadier:string": 1, "entity": 1, "score_holder": 1, "time": 4}
_NAMES_A_REGISTRY = {
    "resource",
    "resource_key",
    "resource_or_tag",
    "resource_or_tag_key",
    "resource_selector",
}


def _skip_parser(reader: Reader) -> None:
    parsers = tables(reader.version).parsers
    number = reader.varint()
    if number >= len(parsers):
        raise WireError(f"unknown argument parser {number}")
    name = parsers[number]
    if name in _BOUND_BYTES:
        reader.take((reader.byte() & 3).bit_count() * _BOUND_BYTES[name])
    elif name in _NAMES_A_REGISTRY:
        STRING.read(reader)
    else:
        reader.take(_OPTION_BYTES.get(name, 0))


def greedy_string(version: int) -> bytes:
    """The parser that takes the rest of the line. Unlike `message`, it doesn't make the client sign."""
    return varint(tables(version).parsers.index("brigadier:string")) + b"\2"


class Node(Layout):
    flags: Annotated[int, U8]
    children: Annotated[Sequence[int], array(VARINT)] = ()
    redirect: Annotated[int, VARINT, When(lambda node: node.flags & _REDIRECTS)] = 0
    name: Annotated[str, STRING, When(lambda node: node.flags & _KIND != ROOT)] = ""
    parser: Annotated[
        bytes,
        verbatim(Codec(_skip_parser, lambda *_: None)),
        When(lambda node: node.flags & _KIND == ARGUMENT),
    ] = b""
    suggestions: Annotated[
        str, STRING, When(lambda node: node.flags & _KIND == ARGUMENT and node.flags & _SUGGESTS)
    ] = ""


class CommandTree(Packet):
    ID = Route.DOWN, "declare_commands"
    count: Annotated[int, VARINT] = 1
    body: Annotated[bytes, REST] = b"\0\0\0"
    """The nodes, then the root's index. By default, a root alone."""

    def grafted(self, nodes: Sequence[Node], version: int) -> Self:
        """With `nodes` appended, the last as a child of the root. They must be numbered from `count`.

        Nodes after the root are not read, and the game puts the root first, so a mod's parsers do no harm.
        """
        reader = Reader(self.body, version)
        for index in range(self.count):
            start = reader.position
            node = Node.read(reader)
            ending = varint(index)
            if node.flags & _KIND == ROOT and self.body.endswith(ending, reader.position):
                break
        else:
            raise WireError("the command tree has no root")
        node.children = [*node.children, self.count + len(nodes) - 1]
        writer = Writer(version)
        writer.put(self.body[:start])
        node.write(writer)
        writer.put(self.body[reader.position : -len(ending)])
        for ours in nodes:
            ours.write(writer)
        writer.put(ending)
        return type(self)(count=self.count + len(nodes), body=writer.getvalue())
