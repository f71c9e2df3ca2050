"""Scenes tell a recording in pictures and sentences. There is one for each kind of input.

Each statement rests on what the function read, on what it returned, or on values that were
checked against its input. A variable is shown under its own name, which never gives it a meaning.
"""
