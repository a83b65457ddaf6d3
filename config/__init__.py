"""The admin's YAML.

    document   bytes to YAML nodes: encodings, size, aliases, syntax errors
    reading    nodes to a model: forgiving spelling, and every mistake with its line
    values     the kinds of value that keys take
    sections   the five sections of game settings
    schema     the whole file; `bedrock` and `java` hold the doors' sections
    load       the ways in
    edit       the admin commands' changes, checked and written atomically
    splice     changes to YAML text that leave the rest of it as it was

A key is one field of a `Section`, with a docstring. Its type decides how it is read and documented:
after a change, `python -m scripts.config_reference` writes schema.json and docs/configuration.md again.
"""

from config.load import DEFAULT_PATH, from_dict, load, read_settings, write_default
from config.problems import ConfigError, Problem
from config.schema import Config, SignPlace, Signs, Table
from config.values import Address

__all__ = [
    "DEFAULT_PATH",
    "Address",
    "Config",
    "ConfigError",
    "Problem",
    "SignPlace",
    "Signs",
    "Table",
    "from_dict",
    "load",
    "read_settings",
    "write_default",
]
