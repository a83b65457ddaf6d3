"""The filters' bounds and delays. Times are in seconds."""

FORM_ANSWER_BYTES = 256
"""An answer to one of our forms is a button's index and a newline."""
COMMAND_CHARACTERS = 1024
"""Of a /uno line. The chat box holds 512."""
UPSTREAM_FORMS = 32
"""Unanswered forms of the upstream's that we remember. Dragonfly itself keeps 11."""
SOFT_ENUM_UPDATES = 256
"""The upstream's changes to its completions that we keep, to repeat them after sending its list again."""
WINDOW_SLOTS = 64
"""Slots that we remember in one window. The largest, the inventory, has 36."""
WAITING_SOUNDS = 8
"""They wait for one tick of the client's at most."""
NOTICE_LINES = 60
"""Chat kept for the next form in the reduced mode. The longest reply, a table's rules, has under 40."""
PASSING_NOTICE_LINES = 3
"""Of chat that the player did not ask for. More would push the buttons off a phone's screen."""

FORM_RETRY = 0.4
"""After "busy", or after another screen closed. Chat takes a few frames to slide away."""
FORM_PATIENCE = 60.0
"""For a form that can't open. Twice the default turn."""
REPLY_WAIT = 3.0
"""Chat this soon after a command is its reply. Statistics are read from the disk first."""
GESTURE = 0.3
"""Packets this close to a gesture's first belong to it. A held button repeats every 0.2 to 0.3 s."""
STUTTER = 0.1
"""Windows repeats one click many times, with less than this between them."""
STRAGGLERS = 2.0
"""After standing up, for packets that the client sent while it still saw the tools."""
POSITION_AGE = 0.25
"""A sound is played where the player was at most this long ago. Clients report every 0.05 s."""
RESYNC_WAIT = 1.5
"""For the inventory after a mismatch transaction, before we try what Geyser needs."""
PROBE_WAIT = 5.0
"""For the upstream to open and close the inventory screen."""
SIGN_REPAINTS = (1.0, 4.0)
"""After a chunk. The client builds it later than it arrives, a round trip later with the blob cache."""
SIGN_CHUNKS = 5
"""Signs this many chunks from the player's are painted: 80 blocks at least, where no text can be read."""
