"""Complex numbers: of the straight and the diagonal move, take the one nearer the line."""

from itertools import accumulate


def walk(a, b):
    origin = complex(*a)
    aim = complex(*b) - origin
    diagonal = complex(1 if aim.real > 0 else -1, 1 if aim.imag > 0 else -1)
    straight = diagonal.real if abs(aim.real) > abs(aim.imag) else diagonal.imag * 1j

    def advance(z, _):
        # min keeps the first of equals, so a tie goes straight.
        return min(z + straight, z + diagonal, key=lambda w: abs((w * aim.conjugate()).imag))

    moves = range(int(max(abs(aim.real), abs(aim.imag))))
    trace = (origin + z for z in accumulate(moves, advance, initial=0j))
    return [(int(z.real), int(z.imag)) for z in trace]


ANSWER = walk
