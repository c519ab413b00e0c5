"""check of an Iceberg REST server that wants AWS Signature Version 4."""

import os
import subprocess

import pytest
from signing_server import KEY_ID, REGION, SECRET_KEY, SESSION_TOKEN, glue, s3_tables

ENVIRONMENT = {
    "AWS_ACCESS_KEY_ID": KEY_ID,
    "AWS_SECRET_ACCESS_KEY": SECRET_KEY,
    "AWS_SESSION_TOKEN": "",
    "AWS_REGION": REGION,
    "AWS_DEFAULT_REGION": "",
    "AWS_EC2_METADATA_DISABLED": "true",
}
TEMPORARY = {"AWS_SESSION_TOKEN": SESSION_TOKEN}


def check(catspec, server, *flags, calls=0, env=None):
    conf = ["rest.sigv4-enabled=true", f"rest.signing-name={server.service}", "warehouse=a:b/c d+e"]
    words = [word for pair in conf for word in ("--conf", pair)]
    return catspec.check(
        f"iceberg-rest:{server.url}", *words, *flags, calls=calls, env=ENVIRONMENT | (env or {})
    )


def assert_no_key_in(outcome):
    files = [path.read_text() for path in outcome.folder.rglob("*") if path.is_file()]
    for text in [outcome.output, *files]:
        assert not any(key in text for key in (KEY_ID, SECRET_KEY, SESSION_TOKEN))


@pytest.mark.parametrize(("service", "token"), [(glue, ""), (s3_tables, SESSION_TOKEN)])
def test_every_request_of_a_check_is_signed_as_botocore_would(catspec, service, token):
    with service(token=token) as server:
        outcome = check(
            catspec, server, "--unsafe-names", calls=1500, env={"AWS_SESSION_TOKEN": token}
        )
    assert (outcome.status, outcome.findings, server.refused) == (0, [], []), outcome.output
    for part in ("%1F", "%20", "%2F", "%C3", "parent=", "pageToken="):
        assert any(part in target for target in server.verified), part
    assert_no_key_in(outcome)


def test_a_bearer_token_goes_beside_the_signature(catspec):
    with glue() as server:
        outcome = check(catspec, server, env={"CATSPEC_REST_TOKEN": "dummy-bearer"})
    assert (outcome.status, server.bearers) == (0, {"Bearer dummy-bearer"}), outcome.output


@pytest.mark.parametrize(
    ("env", "cause"),
    [
        ({"AWS_SECRET_ACCESS_KEY": "another"}, "InvalidSignatureException"),
        ({"AWS_REGION": "", "AWS_DEFAULT_REGION": "us-east-2"}, "for glue in us-east-2"),
        ({"AWS_SESSION_TOKEN": ""}, "UnrecognizedClientException"),
        ({"AWS_ACCESS_KEY_ID": ""}, "SigV4 needs AWS_ACCESS_KEY_ID"),
        ({"AWS_SECRET_ACCESS_KEY": SECRET_KEY + "\r"}, "AWS_SECRET_ACCESS_KEY holds a line break"),
        ({"AWS_REGION": ""}, "must name a region"),
    ],
)
def test_wrong_keys_are_named_and_not_shown(catspec, env, cause):
    with glue(token=SESSION_TOKEN) as server:
        outcome = check(catspec, server, env=TEMPORARY | env)
    assert (outcome.status, server.verified) == (2, [])
    assert cause in outcome.output
    assert_no_key_in(outcome)


def test_an_unsigned_request_that_aws_denies_names_the_option(catspec):
    with glue() as server:
        outcome = catspec.check(f"iceberg-rest:{server.url}", env=ENVIRONMENT)
    assert outcome.status == 2
    assert "set rest.sigv4-enabled" in outcome.output


@pytest.mark.parametrize(
    ("failure", "cause"),
    [
        ((403, "ExpiredTokenException"), "refuses the signature"),
        ((400, "ThrottlingException"), "keeps throttling"),
    ],
)
def test_expiry_or_throttling_midway_is_no_pass_and_no_finding(catspec, failure, cause):
    with glue(fails_from=150, failure=failure) as server:
        outcome = check(catspec, server, calls=500)
    assert (outcome.status, outcome.findings) == (2, []), outcome.output
    assert cause in outcome.output


def test_a_reproduction_signs_too(catspec):
    def run(script, env):
        environment = {**os.environ, **ENVIRONMENT, **TEMPORARY, **env}
        return subprocess.run(["sh", script], env=environment, capture_output=True, check=False)

    with s3_tables("rename-keeps-source", token=SESSION_TOKEN) as server:
        outcome = check(catspec, server, calls=1500, env=TEMPORARY)
        assert outcome.status == 1, outcome.output
        scripts = [outcome.folder / finding["reproduction"] for finding in outcome.findings]
        assert {run(script, {}).returncode for script in scripts} == {1}
        assert server.refused == []
        assert run(scripts[0], {"AWS_SECRET_ACCESS_KEY": "another"}).returncode == 2
    assert_no_key_in(outcome)
