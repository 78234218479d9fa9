"""The chart as helm renders it, and the worker started as its pod would be."""

import json
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
import yaml
from tests.programs import require
from tests.stream.harness import WorkerProcess

from placestream.gazetteer.index import open_gazetteer
from placestream.settings.load import every_setting, load_settings
from placestream.settings.worker import WorkerSettings

ROOT = Path(__file__).parents[2]
CHART = ROOT / "helm/placestream"
SCHEMA = json.loads((CHART / "values.schema.json").read_text())["properties"]
LOGIN = {
    "sasl_username": {"name": "login", "key": "user"},
    "sasl_password_file": {"name": "login", "key": "password"},
    "ssl_ca_file": {"name": "ca", "key": "ca.crt"},
}
EVERYTHING = {
    "settings": {"security_protocol": "SASL_SSL", "sasl_mechanism": "SCRAM-SHA-512", "max_output_bytes": 2_000_000},
    "secrets": LOGIN,
    **{switch: {"enabled": True} for switch in ("gpu", "serviceMonitor", "prometheusRule", "dashboard", "keda")},
}


def helm(arguments, values):
    command = [require("helm"), *arguments, CHART, "--namespace", "ops", "--values", "-"]
    base = {"image": {"repository": "example.org/placestream"}}
    settings = {"settings": {"bootstrap_servers": "kafka:9092"} | values.get("settings", {})}
    return subprocess.run(command, input=json.dumps(base | values | settings), capture_output=True, text=True)


def render(values):
    """The manifests by kind, or for one that is not named after the release, by what its name adds."""
    done = helm(["template", "floods"], values)
    assert done.returncode == 0, done.stderr
    manifests = filter(None, yaml.safe_load_all(done.stdout))
    return {m["metadata"]["name"].removeprefix("floods-placestream") or m["kind"]: m for m in manifests}


def pod_of(manifests):
    pod = manifests["Deployment"]["spec"]["template"]["spec"]
    return pod, pod["containers"][0]


def mount(manifests, root, objects):
    """Does the kubelet's work under `root`, from Secrets, ConfigMaps and claims by name. Gives the environment."""
    pod, container = pod_of(manifests)
    config = manifests["ConfigMap"]
    objects = objects | {config["metadata"]["name"]: config["data"]}
    volumes = {volume["name"]: volume for volume in pod["volumes"]}

    def rooted(text):
        return text.replace("/etc/placestream", f"{root}/etc/placestream")

    for where in container["volumeMounts"]:
        volume, folder = volumes[where["name"]], root / where["mountPath"].lstrip("/")
        folder.parent.mkdir(parents=True, exist_ok=True)
        if claim := volume.get("persistentVolumeClaim"):
            folder.symlink_to(objects[claim["claimName"]] / where["subPath"])
        for source in volume.get("projected", {"sources": [volume]})["sources"]:
            if source := source.get("configMap") or source.get("secret"):
                data = objects[source["name"]]
                for item in source.get("items", [{"key": key, "path": key} for key in data]):
                    (folder / item["path"]).parent.mkdir(parents=True, exist_ok=True)
                    (folder / item["path"]).write_text(rooted(data[item["key"]]))

    def value(variable):
        secret = variable.get("valueFrom", {}).get("secretKeyRef")
        return objects[secret["name"]][secret["key"]] if secret else rooted(variable["value"])

    return {variable["name"]: value(variable) for variable in container["env"]}


@pytest.mark.parametrize("values", [{}, EVERYTHING])
def test_lint_passes(values):
    done = helm(["lint", "--strict"], values)
    assert done.returncode == 0, done.stdout


def test_chart_is_held_to_the_release_and_the_settings():
    chart, values = (yaml.safe_load((CHART / name).read_text()) for name in ("Chart.yaml", "values.yaml"))
    assert chart["appVersion"] == tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    fields = WorkerSettings.model_fields
    assert all(value == fields[name].default for name, value in values["settings"].items() if value != "")
    for section in ("secrets", "files", "folders"):
        assert set(SCHEMA[section]["propertyNames"]["enum"]) <= fields.keys()
    # The chart knows a secret by this ending.
    assert all(name.endswith("_password") for name, f in every_setting().items() if "SecretStr" in str(f.annotation))


def test_worker_runs_on_the_rendered_settings_and_mounts(topics, tmp_path):
    gazetteer = open_gazetteer().folder
    values = {
        "settings": topics.settings.model_dump(include=topics.settings.model_fields_set) | {"area_mode": "only"},
        "files": {
            "area": {"name": "ground", "key": "area.geojson"},
            "places": {"name": "ground", "key": "places.csv"},
            "block_list": {"name": "blocked", "key": "names.txt"},
        },
        "folders": {"gazetteer": {"claim": "maps", "subPath": gazetteer.name}},
    }
    area = {"type": "Polygon", "coordinates": [[[-97, 28], [-94, 28], [-94, 31], [-97, 31], [-97, 28]]]}
    objects = {
        "ground": {"area.geojson": json.dumps(area), "places.csv": "name,lat,lon\nZorbel Shelter,29.7,-95.4\n"},
        "blocked": {"names.txt": "Galveston\n"},
        "maps": gazetteer.parent,
    }
    manifests = render(values)
    container = pod_of(manifests)[1]
    env = mount(manifests, tmp_path, objects)
    settings = load_settings(WorkerSettings, {}, Path(env["PLACESTREAM_CONFIG"]))
    assert (settings.http_host, settings.http_port) == ("0.0.0.0", container["ports"][0]["containerPort"])

    on_loopback = {"PLACESTREAM_HTTP_HOST": "127.0.0.1", "PLACESTREAM_HTTP_PORT": "0"}
    worker = WorkerProcess([sys.executable, "-m", "placestream", *container["args"]], env | on_loopback)
    try:
        worker.ready()
        texts = ["We need more water at Zorbel Shelter", "Flooding in Galveston", "Flooding in Madrid, Spain"]
        topics.feed(json.dumps({"id": str(n), "text": text}).encode() for n, text in enumerate(texts))
        worker.wait_for(lambda: topics.lag() == 0, "the input to be committed")
        topics.collect()
        assert [json.loads(record.value)["location"]["name"] for record in topics.published] == ["Zorbel Shelter"]
        for probe in ("startupProbe", "livenessProbe", "readinessProbe"):
            assert worker.get(container[probe]["httpGet"]["path"])[0] == 200
        assert worker.terminate() == 0
    finally:
        worker.kill()


def test_secrets_reach_the_worker_and_keda(tmp_path, monkeypatch):
    manifests = render(EVERYTHING)
    env = mount(manifests, tmp_path, {"login": {"user": "svc", "password": "hush"}, "ca": {"ca.crt": "pem"}})
    for name, value in env.items():
        monkeypatch.setenv(name, value)
    settings = load_settings(WorkerSettings, {}, Path(env["PLACESTREAM_CONFIG"]))
    assert (settings.sasl_username, settings.sasl_password_file.read_text()) == ("svc", "hush")
    assert (settings.ssl_ca_file.read_text(), settings.device, settings.max_output_bytes) == ("pem", "cuda", 2_000_000)

    [trigger] = manifests["ScaledObject"]["spec"]["triggers"]
    wanted = {"sasl": "scram_sha512", "tls": "enable", "topic": settings.input_topic, "consumerGroup": settings.group}
    assert wanted.items() <= trigger["metadata"].items()
    authentication = manifests["TriggerAuthentication"]
    assert trigger["authenticationRef"]["name"] == authentication["metadata"]["name"]
    keys = {each["parameter"]: each["key"] for each in authentication["spec"]["secretTargetRef"]}
    assert keys == {"username": "user", "password": "password", "ca": "ca.crt"}
    assert "replicas" not in manifests["Deployment"]["spec"]


def test_keda_gets_the_oauth_endpoint():
    oauth = {"sasl_mechanism": "OAUTHBEARER", "oauth_token_url": "https://example.org/token", "oauth_scope": "a b"}
    manifests = render(EVERYTHING | {"settings": EVERYTHING["settings"] | oauth})
    references = manifests["TriggerAuthentication"]["spec"]["configMapTargetRef"]
    given = {each["parameter"]: manifests["-oauth"]["data"][each["key"]] for each in references}
    assert given == {"oauthTokenEndpointUri": "https://example.org/token", "scopes": "a,b"}


def test_default_pod_is_locked_down_and_has_time_to_drain():
    manifests = render({"settings": {"drain_timeout_s": 60.5}})
    pod, container = pod_of(manifests)
    assert manifests.keys() == {"ConfigMap", "Deployment", "Service", "PodDisruptionBudget"}
    assert pod["securityContext"]["runAsNonRoot"] and container["securityContext"]["readOnlyRootFilesystem"]
    assert pod["terminationGracePeriodSeconds"] == 86
    labels = manifests["Deployment"]["spec"]["template"]["metadata"]["labels"].items()
    assert manifests["Service"]["spec"]["selector"].items() <= labels
    assert manifests["PodDisruptionBudget"]["spec"]["selector"]["matchLabels"].items() <= labels


def test_gpu_takes_the_cuda_image_and_a_card():
    container = pod_of(render({"gpu": {"enabled": True}}))[1]
    assert container["image"].endswith("-cuda")
    assert container["resources"]["limits"] == {"cpu": "2", "memory": "6Gi", "nvidia.com/gpu": 1}


def test_rules_watch_only_their_release_and_the_dashboard_is_whole(tmp_path):
    manifests = render(EVERYTHING)
    rules = manifests["PrometheusRule"]["spec"]
    own = f'job="{manifests["Service"]["metadata"]["name"]}", namespace="ops"'
    assert all(rule["expr"].count("{") == rule["expr"].count(own) > 0 for rule in rules["groups"][0]["rules"])
    (tmp_path / "rules.yaml").write_text(yaml.safe_dump(rules))
    subprocess.run([require("promtool"), "check", "rules", tmp_path / "rules.yaml"], check=True)
    assert manifests["-dashboard"]["data"]["placestream.json"] == (CHART / "files/dashboard.json").read_text()


@pytest.mark.parametrize(
    ("values", "said"),
    [
        ({"replicaz": 3}, "replicaz"),
        ({"image": {"repository": ""}}, "image.repository is required"),
        ({"settings": {"bootstrap_servers": ""}}, "settings.bootstrap_servers is required"),
        ({"settings": {"sasl_password": "hush"}}, "use secrets.sasl_password_file"),
        ({"settings": {"area": "US"}, "files": {"area": {"name": "a", "key": "b"}}}, "both settings and files"),
        ({"settings": {"security_protocol": "SASL_SSL"}, "keda": {"enabled": True}}, "KEDA logs in with"),
    ],
)
def test_bad_values_are_refused_by_name(values, said):
    done = helm(["template", "floods"], values)
    assert done.returncode != 0
    assert said in done.stderr
