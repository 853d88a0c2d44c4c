"""declare.py COMPILER INCLUDE OUTPUT: writes the module through which cffi knows all of kinemol's public headers."""

import re
import subprocess
import sys
from pathlib import Path

import cffi

LINE_MARKER = re.compile(r'# \d+ "(.*)"')


def preprocess(compiler: str, include: Path) -> str:
    source = "".join(f"#include <kinemol/{header.name}>\n" for header in sorted(include.glob("kinemol/*.h")))
    command = [compiler, "-E", "-std=c11", "-D__attribute__(x)=", "-I.", "-x", "c", "-"]
    return subprocess.run(command, input=source, cwd=include, stdout=subprocess.PIPE, text=True, check=True).stdout


def own_lines(preprocessed: str) -> str:
    """Leaves out what came from the system's headers, whose types cffi knows by itself."""
    lines, is_own = [], False
    for line in preprocessed.splitlines():
        if marker := LINE_MARKER.match(line):
            is_own = marker[1].startswith("./kinemol/")
        elif is_own:
            lines.append(line)
    return "\n".join(lines)


def main() -> None:
    compiler, include, output = sys.argv[1:]
    ffi = cffi.FFI()
    ffi.cdef(own_lines(preprocess(compiler, Path(include))))
    ffi.set_source("kinemol._declarations", None)  # type: ignore[arg-type, unused-ignore]
    ffi.emit_python_code(output)


if __name__ == "__main__":
    main()
