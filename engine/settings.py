"""A table's settings: the five sections of the admin's YAML, as frozen values.

A field's name is its YAML key with `_` for `-`. The defaults are the `crossplay` preset. To apply a preset
and then the keys that an admin wrote out: `PRESETS[name].override({"rules.challenge": False})`.
"""

from collections.abc import Mapping
from dataclasses import dataclass, fields, is_dataclass, replace
from math import inf
from types import MappingProxyType, UnionType
from typing import Any, Literal, TypeAlias, get_args, get_origin

from engine.cards import full_deck

Difficulty: TypeAlias = Literal["easy", "normal", "hard"]
Preset: TypeAlias = Literal["crossplay", "mattel", "mattel-112"]

MIN_SEATS = 2
MAX_SEATS = 10
TICKS_PER_SECOND = 20


@dataclass(frozen=True, slots=True)
class GameSettings:
    min_players: int = 2
    """Humans and CPUs together."""
    max_players: int = 8
    countdown_seconds: float = 5
    hand_size: int = 7
    end_mode: Literal["first", "all"] = "first"
    """`first`: the round ends when one player is out. `all`: play goes on for every place."""
    result_seconds: float = 3
    """How long a result stands before the next round is dealt, or the next game can be started."""
    target_score: int | None = None
    """Play rounds until someone has this many points. None: a game is one round."""


@dataclass(frozen=True, slots=True)
class Stacking:
    enabled: bool = True
    """+2 on +2, and +4 on +4. The other two keys matter only while this is on."""
    draw4_on_draw2: bool = True
    draw2_on_draw4: bool = False
    """The +2 must be of the named colour."""


@dataclass(frozen=True, slots=True)
class RuleSettings:
    preset: Preset = "crossplay"
    """Only a label here: its effect is in the other fields."""
    stacking: Stacking = Stacking()
    challenge: bool = True
    draw_then_play: bool = True
    first_card_number_only: bool = True
    starter: Literal["random", "dealer"] = "random"
    """`dealer`: each draws a card, the highest number deals, and the dealer's left starts."""
    reveal_on_challenge: bool = False
    """The challenger alone sees the challenged hand."""
    two_player_reverse_skips: bool = True
    extra_wilds: bool = False
    """One Shuffle Hands and three customizable wilds: 112 cards."""
    custom_wild: Literal["plain", "skip", "draw-one"] = "plain"
    """What a customizable wild does: nothing more, skip the next player, or everyone else draws one."""


@dataclass(frozen=True, slots=True)
class UnoCallSettings:
    enabled: bool = True
    penalty_cards: int = 2
    catch_window_seconds: float = 3
    window: Literal["timed", "next-move"] = "timed"
    """A lapse can be caught for `catch_window_seconds`, or until the next player acts."""
    late_call: bool = False
    """A call after playing is good until someone catches."""


@dataclass(frozen=True, slots=True)
class TimerSettings:
    enabled: bool = True
    turn_seconds: float = 30
    color_seconds: float = 10
    challenge_seconds: float = 10
    drawn_card_seconds: float = 10
    warn_seconds: float = 5


@dataclass(frozen=True, slots=True)
class ThinkTime:
    think_ticks_min: int
    think_ticks_max: int


@dataclass(frozen=True, slots=True)
class Levels:
    easy: ThinkTime = ThinkTime(30, 50)
    normal: ThinkTime = ThinkTime(20, 40)
    hard: ThinkTime = ThinkTime(15, 30)


@dataclass(frozen=True, slots=True)
class CpuSettings:
    enabled: bool = True
    allow_solo: bool = True
    """On: a lone player always gets an opponent. Off: CPUs join only two or more humans."""
    fill_to: int = 4
    count: int | None = None
    """Exactly this many CPUs, as far as seats allow, in place of `fill_to`."""
    difficulty: Difficulty = "normal"
    levels: Levels = Levels()


@dataclass(frozen=True, slots=True)
class Problem:
    """Why a table cannot be played with these settings."""

    key: str
    """The dotted YAML key to change, such as `game.hand-size`."""
    message: str
    mend: str


@dataclass(frozen=True, slots=True)
class Settings:
    game: GameSettings = GameSettings()
    rules: RuleSettings = RuleSettings()
    uno_call: UnoCallSettings = UnoCallSettings()
    turn_timer: TimerSettings = TimerSettings()
    cpu: CpuSettings = CpuSettings()

    def override(self, values: Mapping[str, object]) -> "Settings":
        """A copy with these dotted YAML keys set. An unknown key is a KeyError; a value of the wrong type, or
        a negative one, is a ValueError. `rules.preset` only relabels: start from `PRESETS` to apply one.
        """
        result = self
        for key, value in values.items():
            result = _with_value(result, key.replace("-", "_").split("."), value, key)
        return result

    def as_dict(self) -> dict[str, Any]:
        """The five sections as nested dicts with the YAML's keys."""
        return _as_dict(self)

    def problems(self) -> list[Problem]:
        """Every reason that no game could be played with these settings."""
        game = self.game
        found = []
        if game.min_players < MIN_SEATS:
            found.append(Problem("game.min-players", "nobody can play alone", f"raise it to {MIN_SEATS}"))
        if game.max_players > MAX_SEATS:
            found.append(Problem("game.max-players", "too many for a table", f"lower it to {MAX_SEATS}"))
        if game.hand_size < 1:
            found.append(Problem("game.hand-size", "a hand needs a card", "raise it to 1"))
        if game.min_players > game.max_players:
            found.append(
                Problem(
                    "game.min-players",
                    f"{game.min_players} players are needed, but game.max-players is {game.max_players}",
                    f"lower it to {game.max_players}, or raise game.max-players",
                )
            )
        deck = len(full_deck(self.rules.extra_wilds))
        if game.max_players * game.hand_size >= deck:
            found.append(
                Problem(
                    "game.hand-size",
                    f"{deck} cards cannot deal {game.max_players} hands of {game.hand_size} and a first card",
                    f"lower it to {(deck - 1) // game.max_players}, or lower game.max-players",
                )
            )
        if game.end_mode == "all" and game.target_score is not None:
            found.append(
                Problem(
                    "game.end-mode",
                    f"'all' cannot be combined with a target score ({game.target_score})",
                    "use 'first', or set game.target-score to null",
                )
            )
        for level in fields(Levels):
            think: ThinkTime = getattr(self.cpu.levels, level.name)
            if think.think_ticks_min > think.think_ticks_max:
                found.append(
                    Problem(
                        f"cpu.levels.{level.name}.think-ticks-min",
                        f"{think.think_ticks_min} is more than think-ticks-max ({think.think_ticks_max})",
                        f"lower it to {think.think_ticks_max}, or raise think-ticks-max",
                    )
                )
        return found


def _with_value(section: Any, path: list[str], value: object, key: str) -> Any:
    name, *rest = path
    types = {field.name: field.type for field in fields(section)} if is_dataclass(section) else {}
    if name not in types:
        raise KeyError(key)
    if not rest and not _fits(value, types[name]):
        raise ValueError(f"{key}: cannot be {value!r}")
    changed = _with_value(getattr(section, name), rest, value, key) if rest else value
    return replace(section, **{name: changed})


def _fits(value: Any, kind: Any) -> bool:
    if get_origin(kind) is Literal:
        return value in get_args(kind)
    if isinstance(kind, UnionType):
        return any(_fits(value, member) for member in get_args(kind))
    if kind in (int, float):
        return type(value) in (int, kind) and 0 <= value < inf
    return isinstance(value, kind)


def _as_dict(section: Any) -> dict[str, Any]:
    values = {field.name.replace("_", "-"): getattr(section, field.name) for field in fields(section)}
    return {key: _as_dict(value) if is_dataclass(value) else value for key, value in values.items()}


_MATTEL = {
    "game.max-players": 10,
    "game.target-score": 500,
    "rules.starter": "dealer",
    "rules.first-card-number-only": False,
    "rules.stacking.enabled": False,
    "rules.reveal-on-challenge": True,
    "rules.two-player-reverse-skips": False,
    "uno-call.window": "next-move",
    "uno-call.late-call": True,
}

PRESETS: Mapping[str, Settings] = MappingProxyType(
    {
        "crossplay": Settings(),
        "mattel": Settings().override({**_MATTEL, "rules.preset": "mattel"}),
        "mattel-112": Settings().override(
            {**_MATTEL, "rules.preset": "mattel-112", "rules.extra-wilds": True}
        ),
    }
)
