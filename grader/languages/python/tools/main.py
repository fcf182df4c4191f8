"""Answers each line of JSON on standard input with one on standard output."""

import json
import marshal
import sys
from binascii import b2a_base64

from .signatures import read_signatures


def compile_files(files: dict[str, str]) -> dict[str, object]:
    modules: dict[str, object] = {}
    for path, text in files.items():
        try:
            code = compile(text, f"/submission/{path}", "exec", dont_inherit=True)
            modules[path] = {
                "format": "bytecode",
                "code": b2a_base64(marshal.dumps(code), newline=False).decode(),
            }
        except SyntaxError as error:
            modules[path] = {
                "syntaxError": {"message": error.msg, "location": {"file": path, "line": error.lineno or 1}}
            }
    return modules


def main() -> None:
    for line in sys.stdin:
        request = json.loads(line)
        tool = read_signatures if request["tool"] == "signatures" else compile_files
        print(json.dumps(tool(request["files"])), flush=True)
