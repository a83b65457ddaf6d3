"""Bounds on a YAML file, so that a hostile or mistaken one is refused quickly."""

MAX_FILE_BYTES = 1024 * 1024
"""A thousand tables with their signs take about a quarter of this."""

MAX_VALUES = 100_000
"""Keys and values, counting an alias as all that it stands for. A thousand such tables have 40,000."""

MAX_DEPTH = 32
"""The deepest key is six levels down. libyaml's composer recurses on the C stack."""

MAX_PROBLEMS = 100
"""Past this many, the file is something else, and looking for each nearest key only takes time."""

MAX_TABLE_NAME = 32
"""Characters. A name has to fit a button, and be typed on a phone."""
