import json
import os
import subprocess
import sys
from pathlib import Path

SPEC = Path(__file__).parents[2] / "openapi" / "openapi.json"
CHECKS = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"


def test_the_committed_spec_is_current(server, connect):
    served = connect(server).get("/openapi.json").json()
    assert json.loads(SPEC.read_bytes()) == served, "Run scripts/openapi."


def test_every_example_request_succeeds(start_server, connect):
    client, sent = connect(start_server().url), 0
    client.headers["If-Match"] = "*"
    for path, operations in client.get("/openapi.json").json()["paths"].items():
        for method, operation in operations.items():
            if "requestBody" in operation:
                example = operation["requestBody"]["content"]["application/json"]["example"]
                reply = client.request(method, path.format(name="earthquakes"), json=example)
                assert reply.status_code == 200, reply.text
                sent += 1
    assert sent >= 10


def test_schemathesis_finds_no_server_error_and_no_reply_outside_the_spec(start_server, tmp_path):
    url = start_server().url
    options = {"url": url, "checks": CHECKS, "phases": "examples,fuzzing", "seed": 1, "max-examples": 12}
    options |= {"request-timeout": 120, "suppress-health-check": "all", "generation-database": "none"}
    command = [Path(sys.executable).with_name("schemathesis"), "run", f"{url}/openapi.json"]
    command += [f"--{name}={value}" for name, value in options.items()]
    env = os.environ | {"PYTHONHASHSEED": "0"}
    outcome = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True)
    assert outcome.returncode == 0, outcome.stdout[-5000:]
