"""Bad usage gets exit code 2 and a fix."""

import pytest

from tests.support.systems import needs_git


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ([], "--python"),
        (["--python=relase_3"], "release_3"),
        (["--python=0.15.7"], "0.15.1"),
        (["--python=0.4.0"], "oldest"),
        (["--python="], "empty"),
        (["--python=local"], "--repo"),
        (["--csharp=main"], "--repo"),
        pytest.param(["--python=0.15.0", "--repo=."], "--repo", marks=needs_git),
        (["--python=0.15.0", "--player=nowhere"], "no player"),
        (["--python=0.15.0", "--player=unity"], "repository"),
        (["--python=0.15.0", "--player=.", "--csharp=0.15.0"], "handshake"),
        (["--python=0.15.0", "--deps=soon"], "date"),
        (["--python=0.15.0", "--timeout=nan"], "seconds"),
        (["--python=0.15.0", "--check=resume"], "--resume-from"),
        (["--python=0.15.0", "--config=absent.yaml"], "absent.yaml"),
        (["--python=0.15.0", "--trainer-config=absent.yaml"], "absent.yaml"),
        (["--python=0.15.0", "--player=simulated", "--scene=Walker"], "--repo"),
        (["matrics"], "matrix"),
    ],
)
def test_bad_usage_exits_2_and_says_what_to_do(harness, tmp_path, flags, words):
    run = harness(*flags)
    assert run.returncode == 2
    assert words in run.stderr
    assert "Traceback" not in run.stderr
    assert not list(tmp_path.iterdir())
