"""What a player sees: edition-neutral screens, their renderers, and the text in each language."""
