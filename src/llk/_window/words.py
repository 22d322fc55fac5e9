"""The window's language. Its words are English in the source, and gettext translates them."""

import gettext
import os
from pathlib import Path

CATALOGUES = Path(__file__).with_name("locale")
LANGUAGES = ("en", "zh")

_catalogue = gettext.NullTranslations()


def speak(chosen: str | None, system_locale: str) -> None:
    """Set the language. Unless one is chosen, it is the user's first that we have.

    English has a catalogue too, an empty one, so that it can come first in the user's list.
    """
    global _catalogue
    wanted = [chosen] if chosen else [*os.environ.get("LANGUAGE", "").split(":"), system_locale]
    found = gettext.find("window", CATALOGUES, wanted)
    first = Path(found).parents[1].name if found else "en"
    _catalogue = gettext.translation("window", CATALOGUES, [first])


def language() -> str:
    return _catalogue.info().get("language", "en")


def tr(english: str, **values: object) -> str:
    """Translate a message, and fill in its values."""
    return _catalogue.gettext(english).format(**values)


def mark(english: str) -> str:
    """Mark a message in a table for the catalogue. It goes through `tr` when it is shown."""
    return english


def as_clock(seconds: float) -> str:
    minutes, second = divmod(int(seconds), 60)
    hours, minute = divmod(minutes, 60)
    return f"{hours}:{minute:02}:{second:02}" if hours else f"{minute}:{second:02}"
