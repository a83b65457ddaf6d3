"""What a client shows, worked out from the packets that it received."""

from tests.support.forms import Form, unstyled
from tests.support.inventory import WINDOW_NAMES, WINDOW_SIZES


class Sight:
    def __init__(self, dialect):
        self.runtime_id = None
        self.eyes = None
        self.chats = []
        self.forms = []
        self.open_form = None
        self.signs = {}
        self.windows = {name: [None] * size for name, size in WINDOW_SIZES.items()}
        self.swaps = {}
        """The two inventory slots of each request that awaits its verdict."""
        self.verdicts = {}
        self._dialect = dialect
        self._item_names = {}
        self._seen = 0

    def catch_up(self, packets):
        for packet in packets[self._seen :]:
            self._seen += 1
            if not packet.error:
                self._see(self._dialect.read(packet))
        return self

    def _see(self, news):
        match news:
            case "start", runtime_id, eyes:
                self.runtime_id, self.eyes = runtime_id, tuple(eyes)
            case "move", self.runtime_id, eyes:
                self.eyes = tuple(eyes)
            case "registry", names:
                self._item_names |= names
            case "chat", author, message:
                self.chats.append(unstyled(f"<{author}> {message}" if author else message))
            case "form", form_id, text:
                self.open_form = Form(form_id, text)
                self.forms.append(self.open_form)
            case ("close form",):
                self.open_form = None
            case "content", window, items:
                self.windows[WINDOW_NAMES.get(window, window)] = [self._item(fields) for fields in items]
            case "slot", window, slot, fields:
                slots = self.windows.setdefault(WINDOW_NAMES.get(window, window), [])
                slots += [None] * (slot + 1 - len(slots))
                slots[slot] = self._item(fields)
            case "verdicts", verdicts:
                self.verdicts |= verdicts
                for request in self.swaps.keys() & verdicts:
                    self._finish_swap(*self.swaps.pop(request), verdicts[request])
            case "block entity", position, {"FrontText": {"Text": text}}:
                self.signs[tuple(position)] = unstyled(text)

    def _item(self, fields):
        return self._dialect.item(fields, self._item_names)

    def _finish_swap(self, first, second, accepted):
        if accepted:
            slots = self.windows["inventory"]
            slots[first], slots[second] = slots[second], slots[first]
