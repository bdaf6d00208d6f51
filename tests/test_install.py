"""The built wheel works by itself, in an empty folder outside the checkout."""

import json
import os
import subprocess
import sys
import sysconfig
import zipfile
from pathlib import Path

ROOT = Path(__file__).parents[1]
SMALL = ("--stage", "samples", "--stage", "small", "--cases", "400", "--seed", "1", "--json")


def files_under(folder):
    paths = (path for path in folder.rglob("*") if path.is_file())
    names = (path.relative_to(folder).as_posix() for path in paths)
    return {name for name in names if "__pycache__" not in name and "/." not in f"/{name}"}


def test_the_wheel_is_complete_and_runs_outside_the_checkout(tmp_path):
    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True)
    [wheel] = tmp_path.glob("*.whl")
    site, desk = tmp_path / "site", tmp_path / "desk"
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(site)
    expected = files_under(ROOT / "judge")
    for folder in ("generators", "solutions"):
        expected |= {f"bundled/{folder}/{name}" for name in files_under(ROOT / folder)}
    assert files_under(site / "judge") == expected
    assert not list(site.rglob("*.pyc"))

    [entry_points] = site.glob("*.dist-info/entry_points.txt")
    assert "judge = judge.cli.main:main" in entry_points.read_text()
    # -S keeps out the editable install, so only the dependencies come from this environment.
    path = [str(site), sysconfig.get_path("purelib"), sysconfig.get_path("platlib")]
    command = [sys.executable, "-S", "-P", "-c", "from judge.cli.main import main; main()"]
    desk.mkdir()

    def judge(*args):
        env = os.environ | {"PYTHONPATH": os.pathsep.join(path)}
        done = subprocess.run([*command, *args, *SMALL], cwd=desk, env=env, stdout=subprocess.PIPE)
        [result] = json.loads(done.stdout)["results"]
        return done.returncode, result

    code, result = judge("stress", "14923", "--variant", "bfs_no_wand_dimension.py")
    assert (code, result["verdict"]) == (0, "WA")
    assert (desk / result["failure"]["input_file"]).resolve().is_relative_to(desk / ".judge")

    (desk / "mine.py").write_bytes((ROOT / "solutions/14923/two_passes.py").read_bytes() + b"#\n")
    code, result = judge("add", "14923", "mine.py")
    assert (code, result["verdict"]) == (0, "AC")
    assert (desk / "solutions/14923/mine.py").is_file()
    assert files_under(site / "judge") == expected
