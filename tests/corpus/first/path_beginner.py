"""A beginner's list of whole routes, sorted again at every step."""


def find_route(grid, start, goal):
    # special case: we are already there
    if start == goal:
        return [start], 0

    routes = [[0, [start]]]
    visited = []
    while len(routes) > 0:
        # take the cheapest route so far
        routes.sort(key=lambda route: route[0])
        best = routes.pop(0)
        total = best[0]
        cells = best[1]
        last = cells[len(cells) - 1]
        if last == goal:
            return cells, total
        if not last in visited:
            visited.append(last)
            for pair in grid.neighbours(last):
                if not pair[0] in visited:
                    longer = cells.copy()
                    longer.append(pair[0])
                    routes.append([total + pair[1], longer])

    # tried everything
    return None, float("inf")


ANSWER = find_route
