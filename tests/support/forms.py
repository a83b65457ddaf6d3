"""A Bedrock form, as a player reads it."""

import json
import re


def unstyled(text):
    """What the client shows: no colour codes."""
    return re.sub("§.", "", text, flags=re.DOTALL)


class Form:
    def __init__(self, form_id, text):
        self.id = form_id
        self.json = json.loads(text)
        body = self.json.get("content", "")
        elements = body if isinstance(body, list) else self.json.get("elements", [])
        buttons = [e for e in elements if e.get("type") == "button"] + self.json.get("buttons", [])
        labels = [e["text"] for e in elements if e.get("type") != "button" and e.get("text")]
        self.title = unstyled(self.json["title"])
        self.content = unstyled("\n".join([body, *labels] if isinstance(body, str) and body else labels))
        """The body, then every label and header."""
        self.buttons = [unstyled(button["text"]) for button in buttons]
        self.buttons += [unstyled(self.json[key]) for key in ("button1", "button2") if key in self.json]

    @property
    def text(self):
        return "\n".join([self.title, self.content, *self.buttons])

    def answer(self, button):
        """The JSON value that chooses a button, given by index or by a pattern for its label."""
        if isinstance(button, str):
            matches = [index for index, label in enumerate(self.buttons) if re.search(button, label)]
            assert matches, f"no button matches {button!r} in {self!r}"
            button = matches[0]
        return button == 0 if self.json["type"] == "modal" else button

    def __repr__(self):
        return f"Form({self.id}, {self.title!r}, {self.content!r}, {self.buttons})"
