"""What the steppers say is true of programs that were written with no thought of them."""

import pytest
from students import PROGRAMS, TASKS, complaints, source_of, trials


def test_each_batch_has_eight_programs_or_more_for_each_task():
    for batch in "first", "second":
        assert min(sum(n.startswith(f"{batch}/{task}_") for n in PROGRAMS) for task in TASKS) >= 8


@pytest.mark.parametrize("name", PROGRAMS)
def test_a_right_program_has_no_fault_and_nothing_untrue_is_said(name):
    assert complaints(name, source_of(name), source_of(name), seed="quick") == []


@pytest.mark.slow
@pytest.mark.parametrize("name", PROGRAMS)
def test_renamed_or_mutated_it_has_a_fault_only_for_a_wrong_result(name):
    for kind, source, found in trials(name, mutants=2):
        assert found == [] or (found is None and kind == "mutant"), source
