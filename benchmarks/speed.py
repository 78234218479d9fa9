"""Every figure of docs/speed.md in one run, on distinct real posts with the repeat cache off.

    python -m benchmarks.speed DATA [--spacy-python PYTHON] [--device cuda] [--only PART ...]

DATA is the data folder of docs/training.md; its unlabelled posts are used. Run it on an idle machine.
"""

import argparse
import contextlib
import json
import os
import random
import resource
import signal
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from benchmarks import worker

from placestream import Geoparser
from placestream.geoparser import BATCH_POSTS, Batch
from placestream.lanes.isolation import warm_up
from placestream.posts.post import Post
from placestream.training.corpus import read_lines

SPACY_MODELS = {"en": "en_core_web_sm", "es": "es_core_news_md"}
TURN_S = 1.0
ONE_THREAD = os.environ | {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", "BLIS_NUM_THREADS": "1"}


class Run:
    """The measurements for one language."""

    def __init__(self, lang, arguments, scratch):
        paths = sorted(arguments.data.glob(f"{lang}/unlabelled/*.jsonl"))
        texts = sorted({row["text"] for path in paths for row in read_lines(path)})
        random.Random(0).shuffle(texts)
        self.lang, self.arguments, self.scratch, self.texts = lang, arguments, scratch, texts[: arguments.posts]

    def report(self, what, value, unit=""):
        print(f"{self.lang}  {what:<52}{value:>10,.{0 if value >= 100 else 2}f} {unit}", flush=True)

    def file_of(self, count):
        path = self.scratch / f"{self.lang}-{count}.jsonl"
        lines = (json.dumps({"id": str(n), "text": text}) + "\n" for n, text in enumerate(self.texts[:count]))
        path.write_text("".join(lines))
        return path

    def rivals(self):
        count = len(self.texts)
        spacy = _start_rival(self.arguments.spacy_python, SPACY_MODELS[self.lang], self.file_of(count // 2))
        locate = subprocess.Popen(self.locate_command(self.file_of(count), "--lanes=1"), stdout=subprocess.DEVNULL)
        rate = count / _take_turns(locate, spacy)
        if spacy_rate := self.rival_rate(spacy):
            self.report("locate, in turns with it", rate, f"posts/CPU-s, {rate / spacy_rate:.2f} x spaCy")
        if self.lang == "en":
            self.rival_rate(_start_rival(sys.executable, "dslim/bert-base-NER", self.file_of(200)))

    def rival_rate(self, process):
        (rate, errors), model = process.communicate(), process.args[2]
        if process.returncode:
            print(f"{self.lang}  {model} was not measured: {errors.splitlines()[-1]}")
            return None
        self.report(model, float(rate), "posts/CPU-s")
        return float(rate)

    def locate_command(self, path, *options):
        options = ["--repeat-cache=0", f"--device={self.arguments.device}", *options]
        return [sys.executable, "-m", "placestream", "locate", path, *options]

    def locate(self):
        def timed(path, *options):
            cpu_s, started = _children_cpu_s(), time.perf_counter()
            subprocess.run(self.locate_command(path, *options), stdout=subprocess.DEVNULL, check=True)
            return _children_cpu_s() - cpu_s, time.perf_counter() - started

        self.report(
            "locate, one post, start to exit", statistics.median(timed(self.file_of(1))[1] for _ in range(3)), "s"
        )
        count = len(self.texts)
        (cpu_s, one_core_s), (_, all_cores_s) = timed(self.file_of(count), "--lanes=1"), timed(self.file_of(count))
        self.report(f"locate, {count:,} posts, start-up included", count / cpu_s, "posts/CPU-s")
        self.report("locate, all cores", count / all_cores_s, f"posts/s, {one_core_s / all_cores_s:.2f} x one core")

    def library(self):
        geoparser = Geoparser(repeat_cache=0, device=self.arguments.device)
        warm_up(geoparser)
        # A GPU's time does not show as CPU time.
        clock = time.perf_counter if self.arguments.device == "cuda" else time.process_time
        texts, spent = self.texts[:20_000], Counter()
        for first in range(0, len(texts), BATCH_POSTS):
            batch = Batch([Post("", text) for text in texts[first : first + BATCH_POSTS]])
            for name, stage in geoparser.stages.items():
                started = clock()
                stage(batch)
                spent[name] += clock() - started
        for name, seconds in spent.items():
            self.report(f"stage {name}", 1e6 * seconds / len(texts), "µs/post")
        self.report("library", len(texts) / spent.total(), "posts/CPU-s")
        rest = self.texts[-8000:]
        for what, calls in {
            "one post a call": [[text] for text in rest[:1000]],
            "posts under 60 characters": [[text for text in rest if len(text) < 60]],
            "posts of 2,500 characters": [[" ".join(rest[i : i + 60])[:2500] for i in range(1000, 4000, 60)]],
            "posts of 25,000 characters": [[" ".join(rest[i : i + 400])[:25_000] for i in range(4000, 8000, 400)]],
        }.items():
            started = clock()
            count = sum(len(geoparser.locate(call)) for call in calls)
            self.report(f"library, {what}", 1e3 * (clock() - started) / count, "ms/post")

    def worker(self):
        posts, device = self.file_of(min(len(self.texts), 50_000)), self.arguments.device
        one, every = worker.throughput(posts, lanes=1, device=device), worker.throughput(posts, device=device)
        self.report("worker, one lane", one.per_cpu_s, "posts/CPU-s")
        self.report("worker, all cores", every.per_cpu_s, "posts/CPU-s")
        self.report(
            "worker, all cores", every.per_wall_s, f"posts/s, {every.per_wall_s / one.per_cpu_s:.2f} x one core"
        )
        self.report("worker, p99 latency at 300 posts/s", worker.latency(posts, seconds=20, device=device).p99_ms, "ms")
        self.report(
            "worker, peak memory of all its processes", worker.memory(posts, 50_000, device=device).peak_pss_mb, "MB"
        )


def _start_rival(python, model, posts):
    command = [python, Path(__file__).with_name("rivals.py"), model, posts]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, env=ONE_THREAD)


def _take_turns(timed, other):
    """The CPU seconds of `timed`. The two run by turns until it ends, so that a machine's slow spells fall on both."""
    while True:
        os.kill(timed.pid, signal.SIGSTOP)
        with contextlib.suppress(subprocess.TimeoutExpired):
            other.wait(TURN_S)
        other.send_signal(signal.SIGSTOP)
        os.kill(timed.pid, signal.SIGCONT)
        time.sleep(TURN_S)
        other.send_signal(signal.SIGCONT)
        cpu_s = _children_cpu_s()
        if timed.poll() is not None:
            subprocess.CompletedProcess(timed.args, timed.returncode).check_returncode()
            return _children_cpu_s() - cpu_s


def _children_cpu_s():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def main():
    parts = ["rivals", "locate", "library", "worker"]
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--spacy-python", default=sys.executable, help="a Python that has spaCy and its two models")
    parser.add_argument("--device", default="cpu", choices=["cpu", "cuda"])
    parser.add_argument("--posts", type=int, default=100_000)
    parser.add_argument("--langs", nargs="+", default=list(SPACY_MODELS), choices=SPACY_MODELS)
    parser.add_argument("--only", nargs="+", default=parts, choices=parts)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        for lang in arguments.langs:
            run = Run(lang, arguments, Path(scratch))
            for part in arguments.only:
                getattr(run, part)()


if __name__ == "__main__":
    main()
