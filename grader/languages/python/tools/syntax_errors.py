"""Tells a file's first syntax error so that a beginner can mend it."""

# ruff: noqa: E501

import re
import sys

LONGEST_MESSAGE = 200
LONGEST_LINE = 2000
# The parser's and the compiler's own limits.
TOO_COMPLEX = re.compile(r"too many (nested|levels|statically)|too deeply nested|too complex")

# The minor version that brought each piece of syntax, and how it shows in "Python's message, line break, the line".
NEWER_SYNTAX = [
    (11, "`except*`", r"\n\s*except\s*\*"),
    (11, "a `*` in an index", r"^invalid syntax.*\n.*\w\[([^][]*, *)?\*\w"),
    (12, "a `type` statement", r"\n\s*type\s+\w+\s*(\[.*\]\s*)?="),
    (12, "type parameters in `[ ]`", r"\n\s*(async\s+)?(def|class)\s+\w+\[.*\]\s*[(:]|\n\s*(def|class)\s+\w+\[$"),
    (12, "a backslash or a comment in an f-string's `{ }`", r"^f-string expression part cannot include"),
    (12, "an f-string's own quotes inside its `{ }`", r"""\n.*\b[rR]?[fF][rR]?(["'])(?:(?!\1).)*\{(?:(?!\1)[^}])*\1.*\1.*\}.*\1"""),
    (12, "a line break in an f-string's `{ }`", r"""^unterminated string.*\n.*\b[fF]["'].*\{([^}"']*[(\[,])?\s*$"""),
    (13, "a default for a type parameter", r"\n\s*(def|class|type)\s+\w+\[[^]]*="),
    (14, "a t-string", r"""^invalid syntax.*\n[^"']*\b[rR]?[tT][rR]?["']"""),
    (14, "`except` with several types and no brackets", r"^multiple exception types.*\n(?!.*\bas\b).*,\s*[\w.]*[A-Z]"),
    (15, "a `lazy` import", r"\n\s*lazy\s+(import|from)\s"),
    (15, "unpacking in a comprehension", r"^(iterable|dict) unpacking cannot be used in"),
]  # fmt: skip

# Matched in the same way. The first that fits is the next step.
NEXT_STEPS = [
    (r"^Missing parentheses in call to 'print'|^invalid syntax.*\n\s*print\s+[^(=\s]", 'This is Python 2\'s `print`. Put brackets round what it prints: `print("hello")`.'),
    (r"^inconsistent use of tabs", "This file is indented with both tabs and spaces. Indent every line with spaces only."),
    (r"^expected an indented block", "Indent the lines that belong to the line which ends in `:`. If there are none yet, write `pass`."),
    (r"^unexpected indent", "This line starts further right than it should. Line it up with the one above, or end that one with `:`."),
    (r"^unindent does not match|^unexpected unindent", "This line lines up with no line above it. Give it exactly the indentation of the block that it belongs to."),
    (r"^invalid character '[\u2018\u2019\u201c\u201d\u201e]'", "This is a curly \"smart quote\". Type a straight quote (' or \") in its place."),
    (r"^invalid (non-printable )?character", "Python cannot read this character, which may have been pasted in. Delete it and type that part again."),
    (r"^unterminated triple-quoted", "A string or docstring starts here and never ends. Close it with the same three quotes."),
    (r"^unterminated (f-)?string", "A string starts on this line, but its closing quote is missing."),
    (r"was never closed", "Add the closing bracket. It may belong on a later line."),
    (r"^unmatched|does not match opening", "Count the brackets here and above: each needs a partner of its own kind."),
    (r"\n\s*else\s+if\b", "Python writes `else if` as `elif`."),
    (r"\n[^#\"']*(&&|\|\||![^=])", "Python writes `&&`, `||` and `!` as `and`, `or` and `not`."),
    (r"\n[^#\"']*[=!]==", "To compare, Python writes `==` and `!=`."),
    (r"\n[^#\"']*\w(\+\+|--)\s*$", "Python has no `++` or `--`. Write `+= 1` or `-= 1`."),
    (r"\n\s*//", "A comment in Python starts with `#`."),
    (r"Maybe you meant '=='.*\n\s*(if|elif|while|return|assert)\b|^invalid syntax.*\n\s*(if|elif|while|return)\b[^(]*[^=!<>:]=[^=]", "One `=` stores a value. To compare, write `==`."),
    (r"^cannot assign to", "Only a variable, an attribute or an item can stand left of `=`. To compare, write `==`."),
    (r"^expected ':'.*\n\s*else\s+[^:\s#]", "`else` takes no condition. Write `elif`, or take the condition out."),
    (r"^expected ':'|^invalid syntax.*\n\s*(if|elif|for|while|def|class)\b[^:]*$", "End this line with a colon (`:`)."),
    (r"^(invalid syntax|'elif' block follows).*\n\s*(else|elif|except|finally)\b", "Line this up with its `if` or `try`, and indent every line between the two."),
    (r"^expected 'except' or 'finally'", "The `try` above needs an `except`, lined up with it."),
    (r"outside (of )?(async )?function|outside loop|not properly in loop", "Indent this line so that it is inside the function or loop that it belongs to."),
    (r"^multiple exception types", "Write `except ValueError as error:`, or put several types in brackets."),
    (r"forgot a comma", "Look for a missing comma, operator or closing bracket, here or on the line before."),
    (r"", "Check this line and the one before."),
]  # fmt: skip


def explain(text: str, error: SyntaxError | ValueError) -> dict[str, object] | None:
    """None if the fault is only that the file is too complex. `newer` is a Python that may compile it."""
    lines = re.split(r"\r\n?|\n", text)
    for number, line in enumerate(lines, 1):
        if found := re.search("[\0\ud800-\udfff]", line):
            message = "This line holds a character that is not text. Save the file as UTF-8, and type the line again."
            return {"message": message, "line": number, "column": found.start() + 1}
        if re.match(r"(<{7}|>{7})( |$)", line):
            message = (
                "This file still has merge conflict markers from Git. Keep the version that you want, and delete "
                "the lines that start with <<<<<<<, ======= and >>>>>>>."
            )
            return {"message": message, "line": number, "column": 1}
    if not isinstance(error, SyntaxError) or TOO_COMPLEX.search(error.msg):
        return None

    number = min(max(error.lineno or 1, 1), len(lines))
    line = lines[number - 1]
    place = {"line": number, "column": min(max(error.offset or 1, 1), len(line) + 1)}
    said = error.msg[:LONGEST_MESSAGE]
    seen = f"{said}\n{line[:LONGEST_LINE]}"
    lead = f"{type(error).__name__}: {said}{'' if said.endswith(('.', '?')) else '.'}"
    here = sys.version_info.minor
    for minor, what, pattern in NEWER_SYNTAX:
        if minor > here and not isinstance(error, IndentationError) and re.search(pattern, seen):
            advice = (
                f"This line seems to use {what}, which needs Python 3.{minor}, and the grader has Python 3.{here}. "
                "Write it another way, or tell your teacher."
            )
            return {"message": f"{lead} {advice}", "newer": f"3.{minor}", **place}
    advice = next(step for pattern, step in NEXT_STEPS if re.search(pattern, seen))
    return {"message": f"{lead} {advice}", **place}
