"""An interrupt ends a student's function wherever it runs, and the kernel's variables survive."""

import time

import pytest
from jupyter_client.manager import start_new_kernel

pytestmark = pytest.mark.slow

SET_UP = """
import queue, threading, time
from pathlib import Path
from worldmap import Grid, explore, lecture
from worldmap.exercises import check
from worldmap.lessons.pathfinding import weighted_a_star
MAP, mine, is_stuck = Grid.from_text("..."), "kept", False

def sleeps():
    time.sleep(600)

def waits():
    queue.PriorityQueue().get(timeout=600)

def catches():
    while True:
        try:
            time.sleep(600)
        except:
            pass

def search(grid, start, goal, weight=1):
    if is_stuck:
        Path("began").touch()
        stuck()
    return weighted_a_star(grid, start, goal, weight)

slider, sandbox = explore.weights(search=search), explore.Sandbox(MAP, search=search)
is_stuck = True
"""
MOVE = "slider.controls['weight'].value += 0.5"
PLACES = {
    "check": "check(search, 'within_reach')",
    "watch": "explore.watch(search, MAP, (0, 0), (0, 2))",
    "race": "explore.race(MAP, (0, 0), (0, 2), right=search)",
    "opening": "explore.weights(search=search)",
    "slider": MOVE,
    "another thread": f"threading.Thread(target=exec, args=[{MOVE!r}, globals()]).start()",
    "sandbox": "explore.Sandbox(MAP, search=search)",
}


@pytest.fixture(scope="module")
def kernel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("kernel")
    manager, client = start_new_kernel(cwd=folder)
    assert client.execute_interactive(SET_UP, timeout=120)["content"]["status"] == "ok"
    yield manager, client, folder / "began"
    client.stop_channels()
    manager.shutdown_kernel(now=True)


@pytest.mark.parametrize("stuck", ["sleeps", "waits", "catches"])
@pytest.mark.parametrize("place", PLACES)
def test_an_interrupt_ends_it(kernel, place, stuck):
    manager, client, began = kernel
    began.unlink(missing_ok=True)
    back = "slider.controls['weight'].value = 1"
    client.execute_interactive(f"is_stuck = False; {back}; is_stuck = True; stuck = {stuck}")
    client.execute(PLACES[place], stop_on_error=False)
    for _ in range(600):
        if not began.exists():
            time.sleep(0.05)
    assert began.exists()
    time.sleep(0.1)
    manager.interrupt_kernel()
    reply = client.execute_interactive("assert mine == 'kept'", timeout=60)  # not 600
    assert reply["content"]["status"] == "ok"
