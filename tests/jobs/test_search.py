"""Bisection over any history."""

from hypothesis import given
from hypothesis import strategies as st

from compat_harness.jobs.search import first_bad


@st.composite
def histories(draw):
    """Commits with one or two parents. A commit's content is the set of changes in its ancestry."""
    parents, changes = {}, {"good": frozenset()}
    for number in range(draw(st.integers(1, 25))):
        name = str(number)
        parents[name] = draw(st.lists(st.sampled_from(list(changes)[-4:]), min_size=1, max_size=2, unique=True))
        own = {name} if number == 0 or draw(st.booleans()) else set()
        changes[name] = frozenset(own).union(*(changes[parent] for parent in parents[name]))
    parents["bad"] = list(parents)
    changes["bad"] = frozenset().union(*changes.values())
    culprit = draw(st.sampled_from(sorted(changes["bad"])))
    return parents, changes, culprit, draw(st.sets(st.sampled_from(list(parents)[:-1]), max_size=4))


@given(histories())
def test_the_search_finds_the_culprit_and_tests_each_content_once(history):
    parents, changes, culprit, _ = history
    tested = []

    def test(name):
        tested.append(changes[name])
        assert all(changes[name] != changes[parent] for parent in parents[name])
        return "bad" if culprit in changes[name] else "good"

    assert first_bad(parents, changes.get, test) == [culprit]
    assert len(tested) == len(set(tested))


@given(histories())
def test_with_untestable_commits_the_culprit_is_among_the_candidates(history):
    parents, changes, culprit, untestable = history

    def test(name):
        return "skip" if name in untestable else "bad" if culprit in changes[name] else "good"

    found = first_bad(parents, changes.get, test)
    assert culprit in found
    assert len(found) <= len(untestable) + 1


def test_a_line_takes_a_logarithmic_number_of_tests():
    tested = []
    line = {str(n): [str(n - 1)] for n in range(1, 1025)}
    assert first_bad(line, str, lambda name: tested.append(name) or ("bad" if int(name) >= 700 else "good")) == ["700"]
    assert len(tested) == 10
