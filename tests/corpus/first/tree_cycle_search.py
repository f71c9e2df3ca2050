"""No union-find: a beginner searches the tree so far before adding each edge."""


def can_reach(friends, here, target, visited):
    if here == target:
        return True
    visited[here] = True
    for friend in friends[here]:
        if visited[friend] == False:
            if can_reach(friends, friend, target, visited):
                return True
    return False


def makeTree(count, edges):
    friends = []
    for i in range(count):
        friends.append([])

    answer = []
    left = list(edges)
    while len(left) != 0 and len(answer) < count - 1:
        edge = left.pop(0)
        # if we can get there already, this edge would make a cycle
        makes_cycle = can_reach(friends, edge[0], edge[1], [False] * count)
        if makes_cycle:
            pass
        else:
            friends[edge[0]].append(edge[1])
            friends[edge[1]].append(edge[0])
            answer.append(edge)
    return answer


ANSWER = makeTree
