"""Misleading names: a "bfs" with a "stack" that is really A* over a dict of open cells."""


def bfs(tree, leaf, root):
    def depth(node):
        return tree.cheapest * sum(abs(node[k] - root[k]) for k in (0, 1))

    stack = {leaf: depth(leaf)}
    visited = {leaf: 0}
    children = {}
    while stack:
        parent = min(stack, key=stack.get)
        stack.pop(parent)
        if parent == root:
            queue = [root]
            while parent := children.get(parent):
                queue.append(parent)
            queue.reverse()
            return queue
        for goal, index in tree.neighbours(parent):
            count = visited[parent] + index
            if goal in visited and visited[goal] <= count:
                continue
            visited[goal], children[goal] = count, parent
            stack[goal] = count + depth(goal)
    return None


ANSWER = bfs
