"""The settings file of a running host: reloading it, changing it, and saying how that went."""

import asyncio
import logging
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from operator import attrgetter
from pathlib import Path
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from config import Config, ConfigError, Problem, load
from config.problems import in_order
from forms.screen import Span, Text, Tone
from forms.text import Catalog, literal
from proxy.host.commands import Caller, Refusal
from proxy.host.player import Player

if TYPE_CHECKING:
    from proxy.host.host import Host

log = logging.getLogger(__name__)

_READ_AT_START = ("data_dir", "bedrock.host", "bedrock.port", "java.enabled", "java.host", "java.port")
_LINES_IN_CHAT = 8


@dataclass(frozen=True, slots=True)
class _File:
    at_start: Config
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)
    """Held from reading the file to applying it, so that two admins' changes both survive."""


_files: "WeakKeyDictionary[Host, _File]" = WeakKeyDictionary()


def warnings_of(config: Config) -> tuple[Problem, ...]:
    """The file's own warnings, and each `text` override that is left out for a fault."""
    found = list(config.warnings)
    for language, templates in config.text.items():
        for key, template in templates.items():
            for problem in Catalog(language, {language: {key: template}}).problems:
                message = problem.removeprefix(f"text.{language}.{key}: ")
                found.append(config.problem(("text", language, key), message))
    return in_order(found)


def require_admin(host: "Host", caller: Caller) -> None:
    """A form, or a request to tap a sign, can outlive its reader's place in `admins`."""
    if not host.is_admin(caller):
        raise Refusal(caller, "command.admins-only")


def done(host: "Host", caller: Caller, key: str, /, **values: object) -> None:
    """Tells the admin, and leaves a line in the log for what was done from inside the game."""
    caller.say(caller.t(key, Tone.GREEN, **values))
    if isinstance(caller, Player):
        log.info("%r (%s): %s", caller.name, caller.id, host.translator("").plain(key, **values))


def reload(host: "Host", caller: Caller) -> None:
    def then(config: Config) -> None:
        done(host, caller, "admin.reloaded", count=len(config.tables))

    change(host, caller, load, then, repeat_warnings=True)


def change(
    host: "Host",
    caller: Caller,
    step: Callable[[Path], Config],
    then: Callable[[Config], None],
    *,
    repeat_warnings: bool = False,
) -> None:
    """Runs `step` on the file, off the event loop. If it succeeds, applies its result and calls `then`."""
    require_admin(host, caller)
    file = _files.setdefault(host, _File(host.config))

    async def run() -> None:
        async with file.turn:
            old = host.config
            try:
                new = await asyncio.to_thread(step, old.path)
            except ConfigError as error:
                caller.say(caller.t("admin.unchanged", Tone.RED))
                _list(caller, error.problems, Tone.RED)
                return
            known = set() if repeat_warnings else {(w.key, w.message) for w in warnings_of(old)}
            host.apply(new)
        then(new)
        _list(caller, [w for w in warnings_of(new) if (w.key, w.message) not in known], Tone.YELLOW)
        if keys := [key for key in _READ_AT_START if attrgetter(key)(file.at_start) != attrgetter(key)(new)]:
            caller.say(caller.t("admin.restart", Tone.YELLOW, keys=", ".join(keys).replace("_", "-")))

    host.spawn(run(), caller)


def _list(caller: Caller, problems: Sequence[Problem], tone: Tone) -> None:
    shown = problems[:_LINES_IN_CHAT] if isinstance(caller, Player) else problems
    lines: list[Text] = [(Span(literal(str(problem)), tone),) for problem in shown]
    if len(shown) < len(problems):
        lines.append(caller.t("admin.more", tone, count=len(problems) - len(shown)))
    for line in lines:
        caller.say(line)
