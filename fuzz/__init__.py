"""Fuzz targets, one module per parser.

Each has `check(data)`, which raises only on a bug, and `seeds()`, which gives valid input to start from.
`python -m fuzz NAME` runs one under atheris; the tests run seeded mutations of all of them.
"""
