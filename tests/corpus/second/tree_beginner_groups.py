"""A beginner's list of groups, searched from the start for every edge; edges as lists."""


def make_tree(n, edges):
    groups = []
    result = []
    for edge in edges:
        first = edge[0]
        second = edge[1]
        if first == second:
            continue
        place1 = -1
        place2 = -1
        for i in range(len(groups)):
            if first in groups[i]:
                place1 = i
            if second in groups[i]:
                place2 = i
        if place1 == -1 and place2 == -1:
            groups.append([first, second])
            result.append([first, second])
        elif place1 == -1:
            groups[place2].append(first)
            result.append([first, second])
        elif place2 == -1:
            groups[place1].append(second)
            result.append([first, second])
        elif place1 != place2:
            groups[place1] = groups[place1] + groups[place2]
            groups.pop(place2)
            result.append([first, second])
    return result


ANSWER = make_tree
