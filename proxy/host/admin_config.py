"""What can be said of a settings file only with the messages at hand, or with the file that it replaces."""

from operator import attrgetter

from config import Config, Problem
from config.problems import in_order
from forms.text import Catalog

_READ_AT_START = ("data_dir", "bedrock.host", "bedrock.port", "java.enabled", "java.host", "java.port")


def warnings_of(config: Config) -> tuple[Problem, ...]:
    """The file's own warnings, and each `text` override that is left out for a fault."""
    found = list(config.warnings)
    for language, templates in config.text.items():
        for key, template in templates.items():
            for problem in Catalog(language, {language: {key: template}}).problems:
                message = problem.removeprefix(f"text.{language}.{key}: ")
                found.append(config.problem(("text", language, key), message))
    return in_order(found)


def needing_restart(running: Config, new: Config) -> list[str]:
    """The keys that have changed, and that a reload cannot apply."""
    changed = (key for key in _READ_AT_START if attrgetter(key)(running) != attrgetter(key)(new))
    return [key.replace("_", "-") for key in changed]
