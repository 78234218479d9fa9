"""The compose stack, as far as it can be checked without a Docker engine."""

import json
import re
import subprocess
from pathlib import Path

import pytest
import yaml
from tests.programs import require

from placestream.cli.main import main
from placestream.settings.load import every_setting
from placestream.settings.worker import WorkerSettings

DOCKER = Path(__file__).parents[2] / "docker"
DOCKERFILE = (DOCKER / "Dockerfile").read_text()


@pytest.fixture(scope="module")
def services():
    command = [require("docker-compose"), "-f", DOCKER / "compose.yaml", "config", "--format", "json"]
    return json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)["services"]


def test_ports_are_published_on_loopback_and_mounted_files_exist(services):
    assert {port["host_ip"] for service in services.values() for port in service.get("ports", [])} == {"127.0.0.1"}
    mounts = [volume for service in services.values() for volume in service.get("volumes", [])]
    assert {Path(volume["source"]).is_file() for volume in mounts if volume["type"] == "bind"} == {True}


def test_stack_uses_real_settings_and_makes_the_default_topics(services):
    variables = re.findall(r"PLACESTREAM_(\w+)", DOCKERFILE + json.dumps(services))
    assert {name.lower() for name in variables} - {"cache_dir"} <= every_setting().keys()
    name, *flags = services["map"]["command"]
    given = main.get_command(None, name).make_context(name, flags).params
    assert int(given["map_port"]) == services["map"]["ports"][0]["target"]
    assert f"in {' '.join(WorkerSettings().topics)};" in services["topics"]["command"][0]


def test_prometheus_looks_for_the_worker_where_it_listens(services):
    subprocess.run([require("promtool"), "check", "config", "--syntax-only", DOCKER / "prometheus.yaml"], check=True)
    [found_by] = yaml.safe_load((DOCKER / "prometheus.yaml").read_text())["scrape_configs"][0]["dns_sd_configs"]
    port = WorkerSettings().http_port
    assert (found_by["names"], found_by["port"]) == (["worker"], port)
    assert f":{port}/healthz" in services["worker"]["healthcheck"]["test"][-1]
    assert f"EXPOSE {port}" in DOCKERFILE
