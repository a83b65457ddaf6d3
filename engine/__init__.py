"""The game of UNO."""
