"""The most memory that a process has held. Only Linux tells, so elsewhere the caps are not checked."""

import re
from contextlib import suppress
from pathlib import Path


def peak_megabytes(pid):
    """Resident, since the start or `forget_peak`. 0 if unknown, as for a process that has ended."""
    with suppress(OSError):
        if found := re.search(r"VmHWM:\s*(\d+) kB", Path(f"/proc/{pid}/status").read_text()):
            return int(found[1]) * 1024 / 1e6
    return 0


def forget_peak(pid):
    with suppress(OSError):
        Path(f"/proc/{pid}/clear_refs").write_text("5")
