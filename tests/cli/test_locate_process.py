"""`locate` as a process: pipes, signals, lanes and the terminal."""

import json
import os
import select
import signal
import subprocess
import sys
import time

import psutil
import pytest

from placestream.geoparser import BATCH_POSTS

pytestmark = [pytest.mark.skipif(sys.platform != "linux", reason="forks lanes"), pytest.mark.usefixtures("geoparser")]

DEADLINE_S = 120
FORKING_POSTS = 4 * BATCH_POSTS  # enough for lanes to start, and for each to get work
TEXTS = ("Flooding in Houston, Texas tonight", "Inundaciones en las calles de Barcelona esta noche", "ok")


def lines(count):
    return "".join(json.dumps({"id": n, "text": f"{TEXTS[n % 3]} {n % 50}"}) + "\n" for n in range(count)).encode()


@pytest.fixture
def start():
    started = []

    def start(*arguments, **streams):
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE) | streams
        command = [sys.executable, "-m", "placestream", "locate", "--device", "cpu", *arguments]
        # A test run started in the background ignores SIGINT, and its children would too.
        streams["preexec_fn"] = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
        started.append(subprocess.Popen(command, bufsize=0, start_new_session=True, **streams))
        return started[-1]

    yield start
    for process in started:
        with process:
            process.kill()


def wait_for(condition):
    deadline = time.monotonic() + DEADLINE_S
    while not (value := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return value


def next_line(process):
    assert select.select([process.stdout], [], [], DEADLINE_S)[0]
    return process.stdout.readline()


@pytest.fixture
def busy(start, tmp_path):
    """A run with two lanes that is waiting for more input, and the lanes."""
    (tmp_path / "posts.jsonl").write_bytes(lines(FORKING_POSTS))
    process = start(tmp_path / "posts.jsonl", "-", "--lanes", "2", "-o", tmp_path / "out.geojson")
    last = f'"{FORKING_POSTS - 1}"'.encode()
    wait_for(lambda: (tmp_path / "out.geojson").exists() and last in (tmp_path / "out.geojson").read_bytes())
    lanes = psutil.Process(process.pid).children()
    assert len(lanes) == 2
    return process, lanes


def have_ended(lanes):
    try:
        return all(not lane.is_running() or lane.status() == psutil.STATUS_ZOMBIE for lane in lanes)
    except psutil.NoSuchProcess:
        return False


def test_a_slow_pipe_is_answered_post_by_post_without_lanes(start):
    process = start("-", "--lanes", "2")
    for number, line in enumerate(lines(3).splitlines(keepends=True)):
        process.stdin.write(b"\r\n" + line)
        assert json.loads(next_line(process))["id"] == str(number)
    assert psutil.Process(process.pid).children() == []
    assert process.communicate(timeout=DEADLINE_S) == (b"", b"")
    assert process.returncode == 0


def test_lanes_give_the_same_records_in_order_and_name_bad_lines(start, tmp_path, geoparser):
    (tmp_path / "posts.jsonl").write_bytes(lines(FORKING_POSTS) + b"{\n")
    output, said = start(tmp_path / "posts.jsonl", "--lanes", "3").communicate(timeout=DEADLINE_S)
    expected = [located.to_record() for located in geoparser.locate(lines(FORKING_POSTS).splitlines())]
    assert [json.loads(line) for line in output.splitlines()] == expected
    assert f"line {FORKING_POSTS + 1}: not valid JSON".encode() in said


def test_a_closed_pipe_ends_it_quietly(start, tmp_path):
    (tmp_path / "posts.jsonl").write_bytes(lines(5000))
    process = start(tmp_path / "posts.jsonl")
    next_line(process)
    process.stdout.close()
    process.wait(DEADLINE_S)
    assert process.stderr.read() == b""


def test_ctrl_c_ends_it_quietly_and_leaves_a_whole_file(busy, tmp_path):
    process, lanes = busy
    os.killpg(process.pid, signal.SIGINT)
    assert process.wait(DEADLINE_S) == 130
    assert process.stderr.read() == b""
    assert have_ended(lanes)
    assert len(json.loads((tmp_path / "out.geojson").read_bytes())["features"]) == FORKING_POSTS


def test_lanes_end_when_it_is_killed(busy):
    process, lanes = busy
    process.kill()
    assert wait_for(lambda: have_ended(lanes))


def test_a_terminal_sees_progress_and_a_summary(start, monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    screen, terminal = os.openpty()
    process, shown = start("-", stdout=subprocess.DEVNULL, stderr=terminal), bytearray()

    def shows(words):
        if select.select([screen], [], [], 0)[0]:
            shown.extend(os.read(screen, 65536))
        return words in shown

    wait_for(lambda: process.stdin.write(b"ok\n") and shows(b" posts"))
    process.stdin.close()
    assert wait_for(lambda: shows(b"Posts written: "))
    os.close(screen)
    os.close(terminal)


def test_a_file_on_standard_input_is_never_overwritten(start, tmp_path):
    path = tmp_path / "posts.jsonl"
    path.write_bytes(lines(3))
    with path.open("rb") as posts:
        _, errors = start("-o", path, stdin=posts).communicate(timeout=DEADLINE_S)
    assert b"also an input" in errors
    assert path.read_bytes() == lines(3)
