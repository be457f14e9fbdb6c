"""Threads, forks, Dask and the commands."""

import multiprocessing
import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pointgrade
import pytest
from conftest import command

on_unix = pytest.mark.skipif(os.name != "posix", reason="needs fork and named pipes")


@on_unix
def test_other_threads_run_meanwhile(files, tmp_path):
    """The call waits on a pipe that only another Python thread fills."""
    os.mkfifo(tmp_path / "pipe.ply")
    script = """
import pathlib, threading, time, pointgrade
def fill():
    with open("pipe.ply", "wb") as pipe:
        pipe.write(pathlib.Path("b.ply").read_bytes())
threading.Thread(target=fill).start()
print(pointgrade.score("a.ply", "pipe.ply").score)
"""
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, timeout=60)
    assert float(printed) == pointgrade.score(*files).score


def test_threads_share_a_reference_and_change_no_digit(pair):
    reference, expected = pointgrade.Reference(pair[0]), pointgrade.score(*pair)
    for count in 1, 3, None:
        pointgrade.set_threads(count)
        with ThreadPoolExecutor(4) as pool:
            assert list(pool.map(reference.score, [pair[1]] * 4)) == [expected] * 4


@on_unix
@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_works_after_a_fork(pair):
    expected = pointgrade.score(*pair)
    with multiprocessing.get_context("fork").Pool(2) as pool:
        assert pool.starmap_async(pointgrade.score, [pair] * 3).get(timeout=60) == [expected] * 3


def test_the_dask_example(files):
    example = Path(__file__).parents[2] / "examples/python/study.py"
    printed = subprocess.check_output([sys.executable, example, files[0], *files], text=True, timeout=180)
    result = pointgrade.score(*files)
    assert printed.splitlines() == [
        f"{files[0]} 5.00 inf",
        f"{files[1]} {result.score:.2f} {result.metrics['d1_psnr']:.2f}",
    ]


@pytest.mark.parametrize("start", [["pc_error"], ["pc_error_d"], ["pointgrade", "pc-error"]])
def test_the_wheel_gives_pc_error(files, start):
    words = [command(start[0]), *start[1:], "-a", files[0], "-r", "255", "-b"]
    line = next(
        line for line in subprocess.check_output([*words, files[1]], text=True).splitlines() if "mseF,PSNR" in line
    )
    assert float(line.split()[-1]) == pytest.approx(pointgrade.metrics(*files, peak=255)["d1_psnr"])
    assert subprocess.run([*words, "missing.ply"], capture_output=True).returncode == 2


def test_the_commands_start_without_numpy():
    subprocess.check_call([sys.executable, "-c", "import sys, pointgrade.__main__; assert 'numpy' not in sys.modules"])
    printed = subprocess.check_output([sys.executable, "-m", "pointgrade", "--version"], text=True)
    assert printed.split() == ["pointgrade", pointgrade.__version__]


@on_unix
def test_ctrl_c_ends_a_command(files, tmp_path):
    os.mkfifo(tmp_path / "pipe.ply")
    words = [command("pointgrade"), "score", files[0], tmp_path / "pipe.ply"]
    process = subprocess.Popen(words, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
    # This returns once the command has opened the other end.
    with open(tmp_path / "pipe.ply", "wb"):
        process.send_signal(signal.SIGINT)
        assert process.wait(timeout=60) == -signal.SIGINT
