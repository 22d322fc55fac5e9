"""Errors and notes from the rest of llk, in the window's language.

The library raises them in English, with their values filled in, because programs and logs need
that. So the catalogue "errors" holds each as a pattern, such as "line {} has {} cells", and we find
the pattern that fits. The values are translated in turn, since one error often quotes another. A
message that fits no pattern is shown in English.
"""

import functools
import gettext
import re
import shlex

from .._support.text import printable
from .words import CATALOGUES, language, tr

DEEPEST = 8  # messages within messages; a file's name could otherwise nest without end
# How a message advises an argument, which the window has nowhere to type: `border=1 (--border=1)`.
ARGUMENT = re.compile(
    r"""\b[a-z]+=(?:\d+|'[^']*'|"[^"]*")? \((--[a-z-]+(?:=(?:'[^']*'|"'"|[^\s')])+)?)\)"""
)
BOX_AND_SHAPE = "give its box and shape"

Pattern = tuple[re.Pattern[str], str]  # what fits the English, and the translation


def error_in_words(error: BaseException | str) -> str:
    if isinstance(error, OSError) and error.strerror:
        error = f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    return _translated(printable(error), _patterns(language()))


def file_error_in_words(error: BaseException | str, path: str) -> str:
    """If it advises arguments for reading the file, this gives them as flags of a command."""
    words, arguments = ARGUMENT.subn(r"\1", error_in_words(error))
    if not arguments and BOX_AND_SHAPE not in str(error):
        return words
    command = f"llk play {shlex.quote(printable(path))}"
    advice = tr("The window cannot take that. Add it as a flag to: {command}", command=command)
    return f"{words}\n{advice}"


def _translated(message: str, patterns: list[Pattern], depth: int = 0) -> str:
    for english, translation in patterns if depth < DEEPEST else ():
        if found := english.fullmatch(message):
            values = (_translated(value, patterns, depth + 1) for value in found.groups())
            return translation.format(*values)
    return message


class _Catalogue(gettext.GNUTranslations):
    _catalog: dict[str, str]

    def messages(self) -> list[str]:
        return [english for english in self._catalog if english]  # the empty one is the header


@functools.cache
def _patterns(language: str) -> list[Pattern]:
    """Return a language's patterns. Those that say the most come first."""
    catalogue = gettext.translation("errors", CATALOGUES, [language], _Catalogue, fallback=True)
    if not isinstance(catalogue, _Catalogue):
        return []
    messages = sorted(catalogue.messages(), key=lambda text: -len(text.replace("{}", "")))
    return [
        (re.compile("(.*?)".join(map(re.escape, english.split("{}")))), catalogue.gettext(english))
        for english in messages
    ]
