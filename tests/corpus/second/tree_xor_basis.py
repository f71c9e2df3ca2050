"""A clever generator: an edge is a two-bit vector, kept if it is independent over GF(2)."""


def independent(_n, edges):
    basis = {}
    for a, b in edges:
        x = 1 << int(a) ^ 1 << int(b)
        while (top := x.bit_length()) in basis:
            x ^= basis[top]
        if x:
            basis[top] = x
            yield a, b


ANSWER = independent
