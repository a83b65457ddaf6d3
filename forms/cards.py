"""The names and icons of cards and colours. A colour is always said in words too."""

from collections.abc import Iterable

from engine.cards import Card, Color
from forms.screen import Icon, Text, Tone
from forms.text import Translator, join


def color_tone(color: Color | None) -> Tone:
    return Tone(color.value) if color else Tone.WILD


def color_icon(color: Color | None) -> Icon:
    return Icon(color.value) if color else Icon.WILD


def color_name(t: Translator, color: Color | None) -> Text:
    return t(f"color.{color or 'none'}", color_tone(color))


def card_name(t: Translator, card: Card) -> Text:
    color = t.plain(f"color.{card.color or 'none'}")
    return t(f"card.{card.kind}", color_tone(card.color), color=color, number=card.number)


def card_names(t: Translator, cards: Iterable[Card]) -> Text:
    return join((card_name(t, card) for card in cards), t.plain("list.separator"))
