import os
import shutil
import subprocess

from compat_harness.pairs.pair import Pair
from compat_harness.results import Verdict
from tests.support import scripted
from tests.support.systems import needs_unix


@needs_unix
def test_the_line_works_from_another_folder_with_no_python_on_the_path(repo, tmp_path):
    pipeline = scripted.pipeline(lambda *asked: Verdict.ERROR, repo=repo)
    [result] = pipeline.test([Pair.named("local", "no such ref")]).results
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin/git").symlink_to(shutil.which("git"))
    variables = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}

    pasted = subprocess.run(
        ["/bin/sh", "-c", result.rerun],
        cwd=tmp_path,
        env=variables | {"PATH": str(tmp_path / "bin")},
        capture_output=True,
        text=True,
    )

    assert pasted.returncode == 2
    assert f"'no such ref' is neither a ref in {repo}" in pasted.stderr
