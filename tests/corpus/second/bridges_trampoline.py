"""Recursion written as generators on a trampoline; the bridges come back as frozensets."""

from itertools import count


def run(task):
    tasks, value = [task], None
    while tasks:
        try:
            tasks.append(tasks[-1].send(value))
            value = None
        except StopIteration as finished:
            tasks.pop()
            value = finished.value
    return value


def critical(graph, root):
    tick, stamp = count(), {}
    links, joints = set(), set()

    def visit(me, door):
        stamp[me] = now = next(tick)
        echoes, sides = [now], door is not None
        for you, way in graph.adjacency[me]:
            if you not in stamp:
                echo = yield visit(you, way)
                echoes.append(echo)
                sides += echo >= now
                if echo > now:
                    links.add(frozenset((me, you)))
            elif way != door:
                echoes.append(stamp[you])
        if sides > 1:
            joints.add(me)
        return min(echoes)

    for seed in sorted(range(graph.vertex_count), key=lambda v: v != root):
        if seed not in stamp:
            run(visit(seed, None))
    return frozenset(links), frozenset(joints)


ANSWER = critical
