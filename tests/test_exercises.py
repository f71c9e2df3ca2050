"""The checkers pass every worked solution, and reject the usual wrong answers with a picture."""

import ast
import re
import sys
from math import inf

import pytest
from saved import LESSONS, cells

from worldmap import Graph, Grid, find_path, line, pitfalls
from worldmap.exercises import EXERCISES, check


def defined(lesson, tag, name, old="", new=""):
    """A function from a notebook, with one piece of its code changed if asked."""
    [source] = [c.source for c in cells(lesson, tag=tag) if f"def {name}(" in c.source]
    assert old in source
    space = {}
    exec(cells(lesson)[1].source, space)  # the imports
    exec(source.replace(old, new).replace(f"check({name})", ""), space)
    return space[name]


def names(lesson, tag):
    return [re.search(r"check\((\w+)\)", cell.source)[1] for cell in cells(lesson, tag=tag)]


LESSON_OF = {name: lesson for lesson in LESSONS for name in names(lesson, "exercise")}


def solution(name, old="", new=""):
    return defined(f"solutions/{LESSON_OF[name]}", "solution", name, old, new)


def test_exercises_solutions_and_checkers_correspond():
    assert set(LESSON_OF) == set(EXERCISES)
    for lesson in LESSONS:
        assert names(f"solutions/{lesson}", "solution") == names(lesson, "exercise")


@pytest.mark.parametrize("name", EXERCISES)
def test_the_solution_passes_and_the_untouched_cell_is_not_attempted(name):
    assert check(solution(name)).status == "passed"
    assert repr(check(defined(LESSON_OF[name], "exercise", name))) == f"{name}: not attempted"


SLIPS = [
    ("walls_left", "(rows - 1) * (columns - 1)", "rows * columns - rows - columns"),
    ("spanning_tree", "if name == group[b]", "if name == b"),
    ("spanning_tree", "in edges", "in sorted(edges)"),
    ("cheapest_network", "for a in inside", "for a in inside[-1:]"),
    ("scatter", "30 * pair", "5 * pair"),
    ("checks_on_ring", "(count - 1)", "count"),
    ("critical_bridges", "low[to] > tin[v]", "low[to] >= tin[v]"),
    ("critical_bridges", "low[v] = min(low[v], low[to])", "pass"),
    ("critical_bridges", "range(graph.vertex_count)", "[0]"),
    ("hubs_without_bridges", ", (v, v + 2)", ""),
    ("hubs_without_bridges", "2 * hubs + 3", "2 * hubs + 4"),
    ("expansions_on_plain", " + 1", ""),
    ("cheapest_cost", "guess = cheapest *", "guess ="),
    ("cheapest_cost", "grid.costs[to]", "grid.costs[r, c]"),
    ("cheapest_cost", "0 <= to[0]", "-1 <= to[0]"),
    ("cheapest_cost", "return inf", "return 0"),
    ("fool_weighted", "2 + weight", "4"),
    ("line_cells", "8 * k * k", "8 * k * (k + 1)"),
    ("my_line", "error > long", "error >= long"),
    ("my_line", "0, [a]", "0, []"),
    ("ambush", "cell not in", "cell in"),
    ("expected_sealed", "1 - chance", "chance"),
    ("repair", "groups.union(a, b)\n", "pass\n"),
    ("honest_guess", "grid.costs.min()", "0"),
    ("can_see", "pitfalls.wrong_sees_one_way(grid, min(a, b), max(a, b))", "True"),
    ("fool_the_skipper", "2 * [", "["),
]


def coin_tosses(cave):
    walls = pitfalls.wrong_cave_by_chance(cave.rows, cave.columns, seed=1).to_graph().edges
    return [wall for wall in walls if wall not in cave.to_graph().edges]


TRAPS = [
    ("repair", coin_tosses),
    ("cheapest_network", lambda points: pitfalls.wrong_link_to_nearest(points).edges),
    ("critical_bridges", pitfalls.wrong_bridges_skipping_vertex),
    ("cheapest_cost", lambda *query: pitfalls.wrong_path_by_typical_cell(*query).cost),
    ("honest_guess", lambda grid, a, b: abs(a[0] - b[0]) + abs(a[1] - b[1])),
    ("answer_clicks", pitfalls.wrong_search_on_every_click),
    ("can_see", pitfalls.wrong_sees_one_way),
]


def assert_rejected_with_a_picture(name, function):
    verdict = check(function, name)
    assert verdict.status == "failed"
    assert "It raised" not in verdict.text and "not the kind of answer" not in verdict.text
    titles = [panel.title for panel in verdict.picture.panels]
    assert titles[0].startswith("yours")
    assert any("right" in title for title in titles) == bool(EXERCISES[name].right)
    assert verdict.picture.png().startswith(b"\x89PNG")


@pytest.mark.parametrize("name, old, new", SLIPS)
def test_a_slip_in_a_solution_is_rejected(name, old, new):
    assert_rejected_with_a_picture(name, solution(name, old, new))


@pytest.mark.parametrize("name, trap", TRAPS)
def test_a_trap_is_rejected(name, trap):
    assert_rejected_with_a_picture(name, trap)


def test_the_failing_input_is_a_smallest_one():
    [graph] = check(pitfalls.wrong_bridges_skipping_vertex, "critical_bridges").arguments
    assert (graph.vertex_count, [sorted(edge) for edge in graph.edges]) == (2, [[0, 1], [0, 1]])
    assert len(check(dict(TRAPS)["cheapest_network"], "cheapest_network").arguments[0]) == 4
    grid, *_ = check(pitfalls.wrong_sees_one_way, "can_see").arguments
    assert (sorted(grid.shape), grid.opaque.sum()) == ([2, 3], 1)
    a, b = check(lambda a, b: line(b, a)[::-1], "my_line").arguments
    assert sorted([abs(a[0] - b[0]), abs(a[1] - b[1])]) == [1, 2]


@pytest.mark.parametrize("name", ["critical_bridges", "cheapest_cost", "cheapest_network"])
def test_the_failing_call_can_be_pasted(name):
    verdict = check(dict(TRAPS)[name], name)
    call = verdict.text.splitlines()[1].strip()
    assert isinstance(ast.parse(call).body[0].value, ast.Call)
    assert eval(call, {name: lambda *a: a, "Graph": Graph, "Grid": Grid}) == verdict.arguments


@pytest.mark.parametrize("name", EXERCISES)
@pytest.mark.parametrize("answer", [None, "text", [[]], [(10**9, -1)], float("nan"), -inf, {}])
def test_an_answer_of_the_wrong_kind_gets_a_verdict_not_a_traceback(name, answer):
    verdict = check(lambda *_: answer, name)
    assert verdict.status == "failed"
    assert verdict.picture is None or verdict.picture.figure().axes


@pytest.mark.parametrize("join", [all, any])
def test_other_right_answers_pass_too(join):
    def can_see(grid, a, b):
        return join(pitfalls.wrong_sees_one_way(grid, *ends) for ends in ((a, b), (b, a)))

    assert check(can_see).status == "passed"
    assert (
        check(solution("spanning_tree", "append((a, b))", "insert(0, [b, a])")).status == "passed"
    )


def test_an_exception_is_shown_with_its_line_and_what_was_printed():
    def cheapest_cost(grid, start, goal):
        print("rows:", grid.shape[0])
        return grid.costs[grid.shape[0], 0]

    text = check(cheapest_cost).text
    assert "It raised IndexError" in text and "return grid.costs[grid.shape[0], 0]" in text
    assert text.endswith("rows: 1")


def test_an_endless_loop_is_stopped():
    def walls_left(rows, columns):
        while True:
            try:
                rows += 1
            except Exception:
                continue

    tracer = sys.gettrace()
    assert "does a loop never end?" in check(walls_left).text
    assert sys.gettrace() is tracer


def test_a_search_that_forgets_where_it_has_been_is_stopped_on_a_small_map():
    verdict = check(solution("cheapest_cost", "new_g < best.get(to, inf)", "new_g < inf"))
    assert "does a loop never end?" in verdict.text and verdict.arguments[0].costs.size <= 9


def test_spoiling_the_input_does_not_spoil_the_check():
    assert check(lambda count, edges: edges.clear() or [], "spanning_tree").status == "failed"


def test_check_says_what_it_wants():
    with pytest.raises(TypeError, match="the function itself"):
        check(45)
    with pytest.raises(ValueError, match="find_path.*walls_left|walls_left.*find_path"):
        check(find_path)
