"""The alert rules and the dashboard, held to the worker's metrics by a real Prometheus."""

import json
import re
import socket
import subprocess
from datetime import UTC, datetime
from pathlib import Path
from urllib.parse import urlencode, urlsplit
from urllib.request import urlopen

import pytest
import yaml
from tests.programs import require
from tests.stream.harness import wait_until

from placestream.stream.demo import sample_records
from placestream.stream.metrics import Metrics

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
FILES = ROOT / "helm/placestream/files"
RULES = yaml.safe_load((FILES / "alerts.yaml").read_text())["groups"][0]["rules"]
DASHBOARD = json.loads((FILES / "dashboard.json").read_text())
PANEL_QUERIES = [target["expr"] for panel in DASHBOARD["panels"] for target in panel["targets"]]
QUERIES = [rule["expr"] for rule in RULES] + PANEL_QUERIES
SELECTOR = re.compile(r"(\w+)\{[^}]*\}")
SUFFIXES = {"counter": ["_total"], "histogram": ["_bucket", "_sum", "_count"]}


def test_each_query_names_real_metrics_and_each_metric_is_watched():
    families = [family for family in Metrics().registry.collect() if family.name.startswith("placestream_")]
    family_of = {f.name + suffix: f.name for f in families for suffix in SUFFIXES.get(f.type, [""])}
    named = set(re.findall(r"placestream_\w+", " ".join(QUERIES)))
    assert named <= family_of.keys()
    assert {family_of[name] for name in named} == set(family_of.values())


def test_each_alert_selects_its_own_job_and_has_a_runbook_section():
    runbook = (ROOT / "docs/runbook.md").read_text()
    assert re.findall(r"^## (\w+)$", runbook, re.MULTILINE) == [rule["alert"] for rule in RULES]
    for rule in RULES:
        assert rule["annotations"]["runbook"] == f"docs/runbook.md#{rule['alert'].lower()}"
        assert not re.search(r'placestream_\w++(?!\{job="placestream")', rule["expr"])


def test_each_alert_fires_in_its_situation_and_no_other():
    cases = HERE / "alerts_test.yaml"
    subprocess.run([require("promtool"), "test", "rules", cases], check=True)
    assert set(re.findall(r'alertname="(\w+)"', cases.read_text())) == {rule["alert"] for rule in RULES}


@pytest.fixture
def scrape(tmp_path):
    """Starts Prometheus on the compose stack's configuration, pointed at one worker. Gives its API."""
    program, started = require("prometheus"), []

    def start(address):
        config = yaml.safe_load((ROOT / "docker/prometheus.yaml").read_text())
        config["global"] = {"scrape_interval": "1s", "evaluation_interval": "1s"}
        config["rule_files"] = [str(FILES / name) for name in config["rule_files"]]
        [job] = config["scrape_configs"]
        del job["dns_sd_configs"]
        job["static_configs"] = [{"targets": [address]}]
        (tmp_path / "prometheus.yml").write_text(yaml.safe_dump(config))
        with socket.create_server(("127.0.0.1", 0)) as free:
            listen = f"127.0.0.1:{free.getsockname()[1]}"
        log = tmp_path / "log"
        flags = ["--config.file=prometheus.yml", "--storage.tsdb.path=data", f"--web.listen-address={listen}"]
        with log.open("w") as output:
            started.append(subprocess.Popen([program, *flags], cwd=tmp_path, stderr=output))
        wait_until(lambda: "Server is ready" in log.read_text(), "Prometheus to start")
        return lambda path, **query: json.load(urlopen(f"http://{listen}/api/v1/{path}?{urlencode(query)}"))["data"]

    yield start
    for process in started:
        process.kill()
        process.wait()


def test_every_panel_and_rule_finds_data_in_a_scrape_of_the_real_worker(scrape, topics):
    worker = topics.start_worker(lanes=1).ready()
    api = scrape(urlsplit(worker.wait_for_event("serving")["url"]).netloc)
    variables = {"$job": "placestream", "$namespace": ".*", "$__rate_interval": "5m"}

    def values(query):
        query = re.sub(r"\$\w+", lambda name: variables[name[0]], query)
        return [sample["value"][1] for sample in api("query", query=query)["result"] if sample["value"][1] != "NaN"]

    # A rate needs a counter that is scraped, and then grows.
    records = sample_records(datetime.now(UTC))
    for rounds in (1, 2):
        topics.feed(records)
        topics.settle()
        ended = [f"{worker.metric('placestream_records_total'):.0f}"]
        assert int(ended[0]) >= rounds * len(records)
        wait_until(lambda ended=ended: values("sum(placestream_records_total)") == ended, "a scrape")

    selectors = {found[0] for query in QUERIES for found in SELECTOR.finditer(query)}
    for query in [*selectors, *PANEL_QUERIES]:
        wait_until(lambda query=query: values(query), f"data for {query}", deadline_s=30)
    [group] = api("rules")["groups"]
    assert {(rule["name"], rule["health"]) for rule in group["rules"]} == {(rule["alert"], "ok") for rule in RULES}
    assert values('ALERTS{alertstate="firing"}') == []
