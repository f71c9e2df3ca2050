"""One-letter names, with a string of labels and str.replace for the merges."""


def k(n, E):
    s = "".join(chr(65 + i) for i in range(n))

    def t(e):
        nonlocal s
        x, y = s[e[0]], s[e[1]]
        s = s.replace(x, y)
        return x != y

    return filter(t, E)


ANSWER = k
