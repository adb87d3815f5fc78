"""The exceptions, and the wording of the library's messages."""

import re


class Error(Exception):
    """The base of this package's exceptions."""

    __module__ = "nqueens"


class InputError(Error, ValueError):
    """The request or an input file is invalid, on any machine. The message says what is allowed."""

    __module__ = "nqueens"


class MachineError(Error, RuntimeError):
    """The request is valid but this machine cannot meet it: no GPU, too little memory, a fault."""

    __module__ = "nqueens"


# The first branch passes over quoted text, which is the user's own.
_FLAG = re.compile(r"(?<!\w)'[^']*'|(?<!\S)--(no-)?([a-z][a-z-]*)(?: (?=[0-9A-Z]))?")


def flags_as_keywords(message: str) -> str:
    """Rewrites "--time-limit 5" as "time_limit=5", and "--no-header" as "header=False"."""

    def keyword(flag: re.Match[str]) -> str:
        if flag[2] is None:
            return flag[0]
        name = flag[2].replace("-", "_")
        if flag[1]:
            return f"{name}=False"
        return f"{name}=" if flag[0].endswith(" ") else name

    return _FLAG.sub(keyword, message)
