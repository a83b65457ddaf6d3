"""Chat, the action bar and sounds."""

from collections import deque
from collections.abc import Iterable

from forms import screen
from forms.bedrock import legacy
from proxy.bedrock.filters import limits
from proxy.bedrock.filters.session import Filter, Mode, Route, Session
from proxy.bedrock.packets.input import PlayerAuthInput
from proxy.bedrock.packets.text import ACTION_BAR, PlaySound, SetTitle, Text
from proxy.seam import Sound
from proxy.wire.codecs import VEC2, VEC3

SOUNDS = {
    Sound.TURN: "random.orb",
    Sound.WARNING: "note.pling",
    Sound.COUNTDOWN: "note.hat",
    Sound.CARD: "item.book.page_turn",
    Sound.UNO: "block.bell.hit",
    Sound.REFUSED: "mob.villager.no",
    Sound.WIN: "random.levelup",
}
_WORLD_EDGE = 1 << 27


class Hud(Filter):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._waiting: deque[Sound] = deque(maxlen=limits.WAITING_SOUNDS)

    def client_routes(self) -> Iterable[Route]:
        return [Route(PlayerAuthInput.ID, self._located, Mode.LOCATING)]

    def chat(self, text: screen.Text) -> None:
        self.session.to_client(Text(message=legacy(text) or " "))

    def action_bar(self, text: screen.Text) -> None:
        self.session.to_client(SetTitle(kind=ACTION_BAR, text=legacy(text) or " "))

    def play(self, sound: Sound) -> None:
        """A sound needs a position. We don't follow a player who isn't seated, so theirs waits a tick."""
        self._waiting.append(sound)
        if self.session.now - self.session.position_time <= limits.POSITION_AGE:
            self.tick()
        elif self.deadline is None:
            self.deadline = self.session.now + limits.POSITION_AGE
            self.session.switch(Mode.LOCATING, True)

    def tick(self) -> None:
        # NaN fails the comparison too.
        x, y, z = (int(8 * value) if abs(value) < _WORLD_EDGE else 0 for value in self.session.position)
        self.session.to_client(*(PlaySound(name=SOUNDS[sound], eighths=(x, y, z)) for sound in self._waiting))
        self._waiting.clear()
        self.deadline = None
        self.session.switch(Mode.LOCATING, False)

    def _located(self, packet: bytes) -> None:
        reader = self.session.body(packet)
        VEC2.read(reader)
        self.session.position, self.session.position_time = VEC3.read(reader), self.session.now
        self.tick()
