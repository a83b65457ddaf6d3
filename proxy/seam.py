"""The seam between the host and the doors.

A door turns packets into intents, and outputs into packets. It knows no rule; the host knows no packet
and no edition. Everything that crosses is a plain value, so the two sides could live in different processes.

Both directions are synchronous calls on the event loop. `Connection.send` may call the player's `deliver`
(and other players') before it returns, so a door sends intents only once it has finished with the packets
that caused them.
"""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from typing import Protocol, TypeAlias

from forms.screen import Screen, Text
from forms.text import Translator


@dataclass(frozen=True, slots=True)
class Identity:
    id: str
    """`bedrock:XUID` or `java:UUID`: the key for seats, statistics and `admins`."""
    name: str
    verified: bool
    """Microsoft, Mojang or a trusted forwarding proxy vouched for the id."""
    address: str
    """The player's IP address, for the log."""
    in_lobby: bool
    """In the built-in lobby, whose signs come from the floorplan rather than the YAML."""
    live_screens: bool
    """A screen stays open after an answer and can be redrawn in place, as a chest can and a form can't."""


@dataclass(frozen=True, slots=True)
class Place:
    """A block. The dimension is `overworld`, `nether`, `end`, or the full name of a custom one."""

    dimension: str
    x: int
    y: int
    z: int


class Tool(StrEnum):
    """The hotbar items of a seated player, in slot order: book, bell, feather."""

    HAND = "hand"
    UNO = "uno"
    CATCH = "catch"


class Sound(StrEnum):
    TURN = "turn"
    WARNING = "warning"
    COUNTDOWN = "countdown"
    CARD = "card"
    UNO = "uno"
    REFUSED = "refused"
    WIN = "win"


# Intents: from a door to the host.


@dataclass(frozen=True, slots=True)
class Ready:
    """The player has spawned. The host sends nothing but `Commands` and `Kick` before this, and answers it
    with everything that should be visible. Send it again after the client lost its state or changed language.
    """

    language: str
    """As the client names it: `ja_JP`, `zh_tw`."""


@dataclass(frozen=True, slots=True)
class Command:
    arguments: str
    """What follows `/uno`, as typed."""


@dataclass(frozen=True, slots=True)
class Use:
    """One gesture with a hotbar item."""

    tool: Tool


@dataclass(frozen=True, slots=True)
class Tap:
    """One gesture on one of our signs or, after `PickBlock`, on any block."""

    place: Place


@dataclass(frozen=True, slots=True)
class Answer:
    """A button or card was chosen. The host always follows up with `Show` or `Hide`."""

    screen: int
    key: str


@dataclass(frozen=True, slots=True)
class Dismiss:
    """The screen is no longer showing: the player closed it, or it could not be opened."""

    screen: int


@dataclass(frozen=True, slots=True)
class Unseat:
    """The player died, changed dimension or is being transferred. The door has already unmasked them."""


Intent: TypeAlias = Ready | Command | Use | Tap | Answer | Dismiss | Unseat


# Outputs: from the host to a door.


@dataclass(frozen=True, slots=True)
class Show:
    """Open this screen in place of our older one."""

    id: int
    screen: Screen


@dataclass(frozen=True, slots=True)
class Redraw:
    """New contents for an open screen. Sent only with `live_screens`; never opens anything."""

    id: int
    screen: Screen


@dataclass(frozen=True, slots=True)
class Hide:
    """Close our screen, if one is open."""


@dataclass(frozen=True, slots=True)
class Chat:
    text: Text


@dataclass(frozen=True, slots=True)
class ActionBar:
    text: Text


@dataclass(frozen=True, slots=True)
class Play:
    sound: Sound


@dataclass(frozen=True, slots=True)
class Sit:
    """Mask the inventory and show the three tools. Sent again, it only redraws them."""

    names: tuple[Text, ...]
    """One per `Tool`, in order."""


@dataclass(frozen=True, slots=True)
class Stand:
    """Give the true inventory back, if it is masked."""


@dataclass(frozen=True, slots=True)
class Sign:
    place: Place
    lines: tuple[Text, ...]


@dataclass(frozen=True, slots=True)
class Signs:
    """New text for these signs, and the places that stopped being ours. Other signs stay as they are."""

    changed: tuple[Sign, ...]
    removed: tuple[Place, ...] = ()


@dataclass(frozen=True, slots=True)
class PickBlock:
    """While on, a tap on any block is withheld from the upstream and sent as `Tap`."""

    on: bool


@dataclass(frozen=True, slots=True)
class Parameter:
    name: str
    options: tuple[str, ...]
    """Suggestions, which may be users' text; empty for free text. The host checks what is typed."""
    optional: bool


@dataclass(frozen=True, slots=True)
class Subcommand:
    name: str
    parameters: tuple[Parameter, ...] = ()


@dataclass(frozen=True, slots=True)
class Commands:
    """What `/uno` offers this player, for completion. Sent during `connect`, and whenever it changes."""

    description: str
    subcommands: tuple[Subcommand, ...]


@dataclass(frozen=True, slots=True)
class Kick:
    """Disconnect with this message, after everything delivered before it has been sent."""

    text: Text


Output: TypeAlias = (
    Show | Redraw | Hide | Chat | ActionBar | Play | Sit | Stand | Signs | PickBlock | Commands | Kick
)


class Connection(Protocol):
    """One player's line to the host."""

    def send(self, intent: Intent) -> None: ...

    def close(self, reason: str) -> None:
        """The player is gone. The reason is for the log. Later calls do nothing."""


class Host(Protocol):
    def connect(self, identity: Identity, language: str, deliver: Callable[[Output], None]) -> Connection:
        """Admit a player as soon as their login is proven, before any upstream is dialled.

        An earlier connection with the same id is kicked. The host logs each join and leave; a door logs
        only the logins that it refuses.
        """

    def is_connected(self, player_id: str) -> bool: ...

    def player_count(self) -> int: ...

    def translator(self, language: str) -> Translator:
        """The messages in a client's language, with the admin's overrides. "" is the server's language."""
