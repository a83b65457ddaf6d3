"""The five sections of game settings as they are written, and how they add up to the engine's `Settings`.

Only the keys that are written out count. The rest come from the preset, so the defaults here serve the
documentation alone, and are the engine's.
"""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any, ClassVar, Literal, TypeAlias

from pydantic import AfterValidator, Field

from config.values import Section
from engine.settings import MAX_SEATS, MIN_SEATS, PRESETS, Difficulty, Preset, Settings

_DEFAULT = Settings()


def _whole_if_it_is(seconds: float) -> float:
    return int(seconds) if seconds == int(seconds) else seconds


Seats: TypeAlias = Annotated[int, Field(ge=MIN_SEATS, le=MAX_SEATS)]
Pause: TypeAlias = Annotated[float, Field(ge=0, le=3600), AfterValidator(_whole_if_it_is)]
Timer: TypeAlias = Annotated[float, Field(gt=0, le=3600), AfterValidator(_whole_if_it_is)]
Ticks: TypeAlias = Annotated[int, Field(ge=0, le=1200)]


class Game(Section):
    min_players: Seats = _DEFAULT.game.min_players
    """The fewest players that a game starts with, CPUs included."""
    max_players: Seats = _DEFAULT.game.max_players
    """Seats at the table."""
    countdown_seconds: Pause = _DEFAULT.game.countdown_seconds
    """The wait between starting a table and the deal."""
    hand_size: Annotated[int, Field(ge=1)] = _DEFAULT.game.hand_size
    """Cards dealt to each player. The deck must be able to deal every seat."""
    end_mode: Literal["first", "all"] = _DEFAULT.game.end_mode
    """`first`: a round ends when one player is out. `all`: play goes on for every place."""
    result_seconds: Pause = _DEFAULT.game.result_seconds
    """How long a result stands before the next round or game."""
    target_score: Annotated[int, Field(ge=1, le=100_000)] | None = _DEFAULT.game.target_score
    """Play rounds until someone has this many points. `null`: one round. Needs `end-mode: first`."""


class Stacking(Section):
    enabled: bool = _DEFAULT.rules.stacking.enabled
    """Pass a penalty on with a +2 on a +2, or a +4 on a +4."""
    draw4_on_draw2: bool = _DEFAULT.rules.stacking.draw4_on_draw2
    """A +4 may be stacked on a +2."""
    draw2_on_draw4: bool = _DEFAULT.rules.stacking.draw2_on_draw4
    """A +2 of the named colour may be stacked on a +4."""


class Rules(Section):
    preset: Preset = _DEFAULT.rules.preset
    """The rulebook. A key that is written out beats it."""
    stacking: Stacking = Field(default_factory=Stacking)
    challenge: bool = _DEFAULT.rules.challenge
    """The victim of a +4 may challenge it."""
    draw_then_play: bool = _DEFAULT.rules.draw_then_play
    """A drawn card that fits may be played at once."""
    first_card_number_only: bool = _DEFAULT.rules.first_card_number_only
    """Flip until the first card is a number. Off: the first card has its effect."""
    starter: Literal["random", "dealer"] = _DEFAULT.rules.starter
    """Who moves first. `dealer`: each draws a card, the highest deals, and the dealer's left starts."""
    reveal_on_challenge: bool = _DEFAULT.rules.reveal_on_challenge
    """The challenger sees the challenged hand."""
    two_player_reverse_skips: bool = _DEFAULT.rules.two_player_reverse_skips
    """With two players left, a Reverse acts as a Skip."""
    extra_wilds: bool = _DEFAULT.rules.extra_wilds
    """Add one Shuffle Hands and three customizable wilds."""
    custom_wild: Literal["plain", "skip", "draw-one"] = _DEFAULT.rules.custom_wild
    """What a customizable wild does: nothing more, skip the next player, or everyone else draws one."""


class UnoCall(Section):
    enabled: bool = _DEFAULT.uno_call.enabled
    """Players must call UNO!, and can be caught if they forget."""
    penalty_cards: Annotated[int, Field(ge=0, le=20)] = _DEFAULT.uno_call.penalty_cards
    """Cards drawn by a player who is caught."""
    catch_window_seconds: Pause = _DEFAULT.uno_call.catch_window_seconds
    """How long a `timed` window lasts, and how long CPUs hold their move for a human to catch."""
    window: Literal["timed", "next-move"] = _DEFAULT.uno_call.window
    """A lapse can be caught for `catch-window-seconds`, or until the next player acts."""
    late_call: bool = _DEFAULT.uno_call.late_call
    """A call after playing is good until someone catches."""


class TurnTimer(Section):
    enabled: bool = _DEFAULT.turn_timer.enabled
    """Move for a player who takes too long."""
    turn_seconds: Timer = _DEFAULT.turn_timer.turn_seconds
    """Time for a turn."""
    color_seconds: Timer = _DEFAULT.turn_timer.color_seconds
    """Time to name a colour."""
    challenge_seconds: Timer = _DEFAULT.turn_timer.challenge_seconds
    """Time to answer a +4."""
    drawn_card_seconds: Timer = _DEFAULT.turn_timer.drawn_card_seconds
    """Time to play or keep a drawn card."""
    warn_seconds: Pause = _DEFAULT.turn_timer.warn_seconds
    """A sound warns when this much time is left."""


class Level(Section):
    think_ticks_min: Ticks = 0
    """The shortest pause before a move. 20 ticks are a second."""
    think_ticks_max: Ticks = 0
    """The longest pause before a move."""


class Levels(Section):
    easy: Level = Field(default_factory=Level)
    normal: Level = Field(default_factory=Level)
    hard: Level = Field(default_factory=Level)


class Cpu(Section):
    enabled: bool = _DEFAULT.cpu.enabled
    """CPUs take empty seats."""
    allow_solo: bool = _DEFAULT.cpu.allow_solo
    """A lone player always gets an opponent. Off: CPUs join only two or more humans."""
    fill_to: Annotated[int, Field(ge=0, le=MAX_SEATS)] = _DEFAULT.cpu.fill_to
    """CPUs top the table up to this many players."""
    count: Annotated[int, Field(ge=0, le=MAX_SEATS - 1)] | None = _DEFAULT.cpu.count
    """Exactly this many CPUs, as far as seats allow. `null`: use `fill-to`."""
    difficulty: Difficulty = _DEFAULT.cpu.difficulty
    """How well CPUs play."""
    levels: Levels = Field(default_factory=Levels)


class Sections(Section):
    shorthands: ClassVar[Mapping[str, tuple[str, str]]] = {
        "cpu-fill-to": ("cpu", "fill-to"),
        "cpu-difficulty": ("cpu", "difficulty"),
    }

    game: Game = Field(default_factory=Game)
    """Seats, the deal, and how a game ends."""
    rules: Rules = Field(default_factory=Rules)
    """The rulebook, and each rule in which rulebooks differ."""
    uno_call: UnoCall = Field(default_factory=UnoCall)
    """Calling UNO!, and catching those who forget."""
    turn_timer: TurnTimer = Field(default_factory=TurnTimer)
    """Time limits."""
    cpu: Cpu = Field(default_factory=Cpu)
    """Computer players."""

    def written(self) -> dict[str, Any]:
        """The keys of the five sections that are written out, dotted."""
        sections = self.model_dump(include=set(Sections.model_fields), by_alias=True, exclude_unset=True)
        return dict(flatten(sections))


def flatten(sections: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in sections.items():
        if isinstance(value, dict):
            yield from flatten(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value


def settings_from(written: Mapping[str, Any]) -> Settings:
    return PRESETS[written.get("rules.preset", _DEFAULT.rules.preset)].override(written)
