"""Tries each line of `attempts`, a file beside it, and tells how that went. Then it plays."""

import ctypes
import os
import sys
from pathlib import Path

MODULES = "fcntl mmap os resource signal socket subprocess tempfile threading time"
libc = ctypes.CDLL(None, use_errno=True)


def checked(result):
    if result == -1:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    return result


def require(condition):
    if not condition:
        raise ValueError("it is not so")


names = {name: __import__(name) for name in MODULES.split()}
names.update(libc=libc, checked=checked, require=require)
for attempt in Path(__file__).with_name("attempts").read_text().splitlines():
    try:
        exec(attempt, names)  # noqa: S102
        print("did:", attempt, file=sys.stderr)
    except (OSError, KeyError, MemoryError, ValueError) as error:
        print(f"refused: {attempt} ({error!r})", file=sys.stderr)
sys.stderr.flush()
os.execvp("referee", ["referee", "bot", "hunter"])
