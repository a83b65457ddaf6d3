"""A round's scoreboard and a game's result, as a headline and a line for each player."""

from engine.events import Ending, GameEnded, RoundEnded, Standing
from forms.narration import Names
from forms.screen import Text, Tone
from forms.text import Translator


def round_lines(result: RoundEnded, target: int | None, t: Translator, names: Names) -> list[Text]:
    by_score = sorted(result.standings, key=lambda standing: -standing.score)
    return [
        t("result.round", Tone.GOLD, name=names(result.winner), round=result.number, points=result.points),
        *_reason(result.ending, t),
        *(t("result.score", name=names(s.player), score=s.score, target=target) for s in by_score),
    ]


def game_lines(result: GameEnded, t: Translator, names: Names) -> list[Text]:
    if result.winner is None:
        return [t(f"result.{result.ending}", Tone.RED)]
    match = result.record.settings.game.target_score is not None
    return [
        t("result.wins", Tone.GOLD, name=names(result.winner)),
        *_reason(result.ending, t),
        *(_standing(standing, match, t, names) for standing in result.standings),
    ]


def _reason(ending: Ending, t: Translator) -> list[Text]:
    return [] if ending is Ending.OUT else [t(f"result.{ending}", Tone.MUTED)]


def _standing(s: Standing, match: bool, t: Translator, names: Names) -> Text:
    kind = "left" if s.left else "match" if match else "cards" if s.cards else "out"
    name = names(s.player)
    return t(f"result.place-{kind}", place=s.place, name=name, count=s.cards, points=s.points, score=s.score)
