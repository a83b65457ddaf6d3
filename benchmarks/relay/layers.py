"""Where the proxy's time goes, by layer, from py-spy's samples."""

import shutil
import subprocess
import tempfile
from collections import Counter
from pathlib import Path

from benchmarks.relay.rig import NETHERNET, OURS, RAKNET, rig
from benchmarks.relay.rows import NAMES, Run, Table

SOCKETS = "Event loop and sockets"
LAYERS = {
    "aioice/": "ICE",
    "rtcicetransport": "ICE",
    "rtcdtlstransport": "DTLS",
    "OpenSSL/": "DTLS",
    "sctp": "SCTP",
    "rtcdatachannel": "SCTP",
    "transport/nethernet/": "NetherNet framing",
    "transport/raknet/": "RakNet",
    "bedrock/batch": "Batches: inflating, splitting",
    "bedrock/encryption": "Bedrock encryption",
    "proxy/bedrock/": "Relay and filters",
    "proxy/transport/": SOCKETS,
    "asyncio/": SOCKETS,
}
"""A sample belongs to the innermost frame whose path has one of these in it; the first one wins."""


def stacks(pid: int, seconds: float) -> Counter[str]:
    """How often each stack was seen running. Frames are joined by semicolons, outermost first."""
    with tempfile.TemporaryDirectory() as folder:
        output = Path(folder) / "stacks"
        options = ["--pid", str(pid), "--duration", str(round(seconds)), "--rate", "197", "--output", output]
        subprocess.run(
            ["py-spy", "record", "--format=raw", "--full-filenames", "--nonblocking", *options],
            check=True,
            capture_output=True,
        )
        lines = (line.rsplit(" ", 1) for line in output.read_text().splitlines())
        return Counter({stack: int(count) for stack, count in lines})


def _layer(stack: str) -> str:
    frames = reversed(stack.replace("\\", "/").split(";"))
    return next((layer for frame in frames for part, layer in LAYERS.items() if part in frame), SOCKETS)


def layers(run: Run) -> Table:
    """Share of the proxy's time, 20 players"""
    if not shutil.which("py-spy"):
        raise RuntimeError("this row needs py-spy on the PATH, and the right to trace a process")
    shares = {}
    for transport, upstream in ((RAKNET, RAKNET), (NETHERNET, RAKNET), (NETHERNET, NETHERNET)):
        with rig(OURS, transport, upstream) as running:
            running.join(20)
            running.do()
            column = shares[f"{NAMES[transport]} to {NAMES[upstream]}"] = Counter()
            for stack, count in stacks(running.pid, 2 * run.seconds).items():
                column[_layer(stack)] += count
    yield "Layer", *shares
    for layer in dict.fromkeys(LAYERS.values()):
        yield layer, *(f"{column[layer] / column.total():.0%}" for column in shares.values())
