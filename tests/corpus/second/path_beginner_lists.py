"""A beginner's Dijkstra: parallel lists, a scan for the minimum, four copied branches."""


def my_way(grid, start, goal):
    done = []
    for _i in range(grid.shape[0]):
        done.append([False] * grid.shape[1])
    ways = [[start]]
    sums = [0]
    while len(ways) > 0:
        number = 0
        for i in range(len(sums)):
            if sums[i] < sums[number]:
                number = i
        way = ways[number]
        summa = sums[number]
        del ways[number]
        del sums[number]
        x = way[len(way) - 1][0]
        y = way[len(way) - 1][1]
        if x == goal[0] and y == goal[1]:
            return way
        if not done[x][y]:
            done[x][y] = True
            # up
            if (x - 1, y) in grid and grid.costs[x - 1][y] != float("inf"):
                ways.append([*way, (x - 1, y)])
                sums.append(summa + grid.costs[x - 1][y])
            # down
            if (x + 1, y) in grid and grid.costs[x + 1][y] != float("inf"):
                ways.append([*way, (x + 1, y)])
                sums.append(summa + grid.costs[x + 1][y])
            # left
            if (x, y - 1) in grid and grid.costs[x][y - 1] != float("inf"):
                ways.append([*way, (x, y - 1)])
                sums.append(summa + grid.costs[x][y - 1])
            # right
            if (x, y + 1) in grid and grid.costs[x][y + 1] != float("inf"):
                ways.append([*way, (x, y + 1)])
                sums.append(summa + grid.costs[x][y + 1])
    return []


ANSWER = my_way
