"""The program that each Python sandbox runs. docs/internals/protocol.md specifies what it says.

It holds a student's code and nothing else. Nothing here is trusted: a submission may rewrite all of it.
"""
