"""Each pattern by which the window translates errors is a message in the source."""

import ast
import errno
import functools
import os
import re
from pathlib import Path

import polib

import llk

SOURCE = Path(llk.__file__).parent
CATALOGUE = SOURCE / "_window/locale/zh/LC_MESSAGES/errors.po"
NEVER_SHOWN = ("_cli", "_batch", "proofs")  # folders that the window does not call
FEWEST_OWN_CHARACTERS = 25  # in a message whose values a pattern may fill in; "{}: {}" fits all
VALUE = re.compile(r"\{[^{}]*\}")
SUBJECT = re.compile(r"^(\{\}( is \{\},)? ?)+")
# Python cannot parse Cython, so its strings are found by their quotes, with any that run on.
CYTHON_STRINGS = re.compile(r'(?:f?"[^"\n]+"\s*)+')


def texts_in(node):
    """Each string beneath the node, with {} for a value. Strings that are added make one too."""
    for part in ast.walk(node):
        if isinstance(part, ast.Constant | ast.JoinedStr | ast.BinOp):
            yield from spellings(part)


def spellings(node):
    match node:
        case ast.Constant(str(text)):
            return {VALUE.sub("{}", text)}
        case ast.JoinedStr(parts):
            return {"".join(part.value if type(part) is ast.Constant else "{}" for part in parts)}
        case ast.IfExp(_, one, other):
            return spellings(one) | spellings(other)
        case ast.BinOp(left, ast.Add(), right):
            return {start + end for start in spellings(left) for end in spellings(right)}
    return {"{}"}


def messages_in(path):
    source = path.read_text("utf-8")
    if path.suffix == ".py":
        return {*texts_in(ast.parse(source))}
    runs = CYTHON_STRINGS.findall(source)
    return {VALUE.sub("{}", "".join(re.findall('"(.*?)"', run))) for run in runs}


def without_subject(text):
    """The source often puts that on in another place."""
    return SUBJECT.sub("", text) or text


@functools.cache
def fitting(text, value):
    return re.compile(value.join(map(re.escape, text.split("{}"))))


def is_tied(pattern, messages):
    """Whether it is a message with more left open, or with some of the values filled in."""
    fits = fitting(without_subject(pattern), ".*").fullmatch
    if any(fits(without_subject(text).removesuffix("{}")) for text in messages):
        return True
    wordy = (text for text in messages if len(text.replace("{}", "")) >= FEWEST_OWN_CHARACTERS)
    return any(fitting(text, "[^:]*").fullmatch(pattern) for text in wordy)


def test_a_reworded_message_is_noticed():
    pattern = "{} is not a whole number"
    assert is_tied(pattern, {"is not a whole number"})
    assert not is_tied(pattern, {"is no whole number", "is not a whole number: mend it", "{} {}"})


def all_messages():
    messages = {os.strerror(code) for code in errno.errorcode}
    for path in SOURCE.rglob("*"):
        folders = path.relative_to(SOURCE).parts
        if path.suffix in (".py", ".pyx", ".pxd", ".pxi") and not {*folders} & {*NEVER_SHOWN}:
            messages |= messages_in(path)
    # The pattern "{}: {}" takes a message apart.
    return messages | {part for text in messages for part in text.split(": ", 1)}


def test_every_pattern_is_a_message():
    messages, patterns = all_messages(), [entry.msgid for entry in polib.pofile(str(CATALOGUE))]
    untied = [pattern for pattern in patterns if not is_tied(pattern, messages)]
    assert patterns and not untied, "\n".join(untied)
