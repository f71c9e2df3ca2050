"""Functional style: exact fractions, rounded with halves going towards zero."""

from fractions import Fraction
from math import ceil


def nearest(q):
    return -nearest(-q) if q < 0 else ceil(q - Fraction(1, 2))


def axis(p, q, n):
    return (p + nearest(Fraction(k * (q - p), n or 1)) for k in range(n + 1))


def segment(a, b):
    n = max(map(lambda p, q: abs(q - p), a, b))
    return tuple(zip(*map(axis, a, b, (n, n)), strict=True))


ANSWER = segment
