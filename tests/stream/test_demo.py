import re
import subprocess
import sys
import urllib.request
from datetime import UTC, datetime

from tests.stream.harness import DEADLINE_S

from placestream.stream.demo import sample_records

DEMO = [sys.executable, "-m", "placestream", "demo", "--map-port", "0"]


def test_once_shows_each_located_post_and_exits(monkeypatch, tmp_path):
    monkeypatch.setenv("PLACESTREAM_SECURITY_PROTOCOL", "SSL")  # meant for a real cluster, and not for the demo's
    done = subprocess.run([*DEMO, "--once"], capture_output=True, text=True, timeout=DEADLINE_S, cwd=tmp_path)
    assert (done.returncode, done.stderr) == (0, "")
    records, published = re.search(r"(\d+) records: (\d+) published, .* 1 deleted, 1 unreadable", done.stdout).groups()
    assert int(records) == len(sample_records(datetime.now(UTC)))
    assert done.stdout.count("    -> ") == int(published) >= 30
    assert "-> Galveston (29." in done.stdout
    assert "\nes  " in done.stdout
    assert list(tmp_path.iterdir()) == []


def test_map_stays_up_until_interrupted():
    with subprocess.Popen(DEMO, stdout=subprocess.PIPE, text=True) as demo:
        try:
            last = next(line for line in demo.stdout if "Ctrl-C" in line)
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            with direct.open(re.search(r"http://\S+", last)[0], timeout=DEADLINE_S) as page:
                assert b"<html" in page.read()
            demo.terminate()
            assert demo.wait(DEADLINE_S) == 0
        finally:
            demo.kill()
