"""The commands and environment of docker-compose.yml, run as processes."""

import os
import re
import runpy
import subprocess
import sys
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest
import yaml
from packaging.utils import canonicalize_name
from redis import AuthenticationError, Redis
from stack import HAYAMI, Stack, free_port, until

from hayami.embedding.training import train_vectors
from hayami.jobs.local import run
from hayami.jobs.pipeline import Extract
from hayami.settings import Settings
from hayami.tokenizer.corpus import training_lines
from hayami.types.documents import Document
from hayami.types.jobs import STAGES
from hayami.types.options import ExtractOptions

COMPOSE = Path(__file__).parents[2] / "docker-compose.yml"
SERVICES = yaml.safe_load(COMPOSE.read_text())["services"]
ONLY_IN = runpy.run_path(COMPOSE.parent / "deploy" / "dependencies.py")["ONLY_IN"]
MODULES = packages_distributions()
PROGRAMS = {"hayami": HAYAMI, "python": sys.executable}


class Compose(Stack):
    """Only what a container would supply is replaced: host names, ports, and the places of files."""

    def up(self, **variables):
        self.variables, self.redis_port, self.port = variables, free_port(), free_port()
        for name, service in SERVICES.items():
            command = self.command(name, service["command"])
            if name == "redis":
                command += ["--bind", "127.0.0.1", "--port", str(self.redis_port)]
            env = self.environment(name) | {"PYTHONPATH": self.python_path(name)}
            self.add(name, command, env, f"http://127.0.0.1:{self.port}")

    def python_path(self, name):
        """On which the packages that the service's image lacks cannot be imported."""
        (folder := self.folder / f"not-in-{name}").mkdir()
        for module, packages in MODULES.items():
            is_installed = any(name in ONLY_IN.get(canonicalize_name(one), [name]) for one in packages)
            if module.isidentifier() and not is_installed:
                (folder / f"{module}.py").write_text("raise ModuleNotFoundError(__name__, name=__name__)")
        return os.pathsep.join([str(folder), *filter(None, [os.environ.get("PYTHONPATH")])])

    def command(self, name, words):
        return [PROGRAMS.get(word) or self.resolve(name, word) for word in words]

    def environment(self, name):
        return {key: self.resolve(name, value) for key, value in SERVICES[name]["environment"].items()}

    def resolve(self, name, text):
        places = {
            "0.0.0.0": "127.0.0.1",
            "@redis:": "@127.0.0.1:",
            "6379": self.redis_port,
            "8000": self.port,
            "/data": self.folder,
            "/models": self.folder,
            "/tmp/": f"{self.folder}/{name}-",
        }
        text = re.sub(r"\$\{(\w+)(?::-([^}]*)|:\?[^}]*)?}", lambda m: self.variables.get(m[1], m[2]), text)
        return re.sub("|".join(map(re.escape, places)), lambda match: str(places[match[0]]), text)

    def is_healthy(self, name):
        check = self.command(name, SERVICES[name]["healthcheck"]["test"][1:])
        env = self.environment(name) | {"PATH": os.environ["PATH"]}
        return subprocess.run(check, env=env, capture_output=True).returncode == 0


@pytest.fixture(scope="module")
def compose(tmp_path_factory, articles):
    folder = tmp_path_factory.mktemp("compose")
    lines = training_lines(document["text"] for document in articles())
    train_vectors(lines, folder / "news.bin", dimensions=32, epochs=5, min_count=1, threads=1)
    with Compose(folder, HAYAMI_MAX_WAIT_SECONDS="280") as stack:
        stack.up(
            HAYAMI_REDIS_PASSWORD="sesame", HAYAMI_API_KEYS="team:key", HAYAMI_VECTORS="/models/news.bin"
        )
        stack["gateway"].wait_for("/readyz")
        yield stack


@pytest.mark.parametrize("method", ["aligned", "okazaki"])
def test_it_gives_the_in_process_table(compose, connect, articles, method):
    client, documents = connect(compose["gateway"].url, "key"), articles(count=6)
    settings, task = (
        Settings(vectors=str(compose.folder / "news.bin")),
        Extract(ExtractOptions(method=method)),
    )
    expected = run(task, [Document(**fields) for fields in documents], settings=settings)
    reply = client.post("/extract", json={"documents": documents, "options": {"method": method}})
    assert reply.text == expected.to_json()
    vectors = client.get("/info").json()["vectors"]
    assert (vectors["name"], vectors["dimensions"]) == ("news.bin", 32)


def test_each_image_has_the_packages_for_every_verb(compose, connect, articles):
    client, documents = connect(compose["gateway"].url, "key"), {"documents": articles(count=6)}
    client.put("/schemas/quakes", json=documents | {"options": {"model": "fast"}}).raise_for_status()
    for path in ("/apply", "/values?format=xlsx", "/summarize?format=html"):
        assert client.post(path, json=documents).status_code == 200, path
    for path in ("/count?format=xlsx", "/events"):
        assert client.post(path, json=documents | {"schema_name": "quakes"}).status_code == 200, path


def test_no_volume_hides_the_models_of_an_image():
    assert "HAYAMI_CACHE_DIR=/cache" in (COMPOSE.parent / "deploy" / "Dockerfile").read_text()
    assert not [
        volume for service in SERVICES.values() for volume in service.get("volumes", []) if "/cache" in volume
    ]


@pytest.mark.parametrize("name", SERVICES)
def test_each_health_check_passes(compose, name):
    assert until(lambda: compose.is_healthy(name))


def test_redis_is_unpublished_locked_and_durable(compose):
    assert "ports" not in SERVICES["redis"]
    with pytest.raises(AuthenticationError):
        Redis.from_url(f"redis://127.0.0.1:{compose.redis_port}").ping()
    config = Redis.from_url(compose.environment("gateway")["HAYAMI_REDIS_URL"]).config_get()
    assert (config["appendonly"], config["maxmemory-policy"]) == ("yes", "noeviction")
    assert not any("sesame" in compose[name].log.read_text() for name in ("gateway", *STAGES))


def test_a_wrong_password_stops_a_worker(compose):
    url = f"redis://:wrong@127.0.0.1:{compose.redis_port}"
    worker = compose.add_worker("tokenizer", HAYAMI_REDIS_URL=url)
    assert worker.process.wait(90) != 0
    assert "Redis refuses the password" in worker.log.read_text()


def test_only_its_own_stage_loads_the_dictionary_or_the_vectors(compose):
    def loaders(word):
        """By the first process of each service: what it has loaded, its children share."""
        maps = {name: compose[name].processes()[0].memory_maps() for name in ("gateway", *STAGES)}
        return [name for name in maps if any(word in region.path for region in maps[name])]

    assert (loaders("unidic"), loaders("fasttext_pybind")) == (["tokenizer"], ["embedding"])
