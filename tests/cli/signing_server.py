"""The in-memory REST server as AWS would host it: botocore verifies each request's signature."""

import json
import re
from urllib.parse import parse_qsl, quote

from botocore.auth import SigV4Auth
from botocore.awsrequest import AWSRequest
from botocore.credentials import Credentials
from rest_server import RestServer, response

KEY_ID, SECRET_KEY, SESSION_TOKEN = "AKIDEXAMPLEKEYID", "dummy/secret+key", "dummy/session+token=="
REGION = "eu-west-1"
AUTHORIZATION = re.compile(
    r"AWS4-HMAC-SHA256 Credential=([^/]+)/[^,]+, ?SignedHeaders=([^,]+), ?Signature=(\w+)"
)


class SigningServer(RestServer):
    """Serves under /iceberg and a `prefix`. From request number `fails_from` on, it gives
    `failure`, a status and one of AWS's types of error."""

    def __init__(self, *switches, service, prefix, token="", fails_from=None, failure=None):
        super().__init__(*switches)
        self.url += "/iceberg"
        self.config["overrides"]["prefix"] = prefix
        self.service, self.prefix, self.token = service, prefix, token
        self.fails_from, self.failure = fails_from, failure
        self.verified = []
        self.refused = []
        self.bearers = set()

    def respond(self, method, target, headers, body):
        if problem := self.problem_with(method, target, headers, body):
            self.refused.append(target)
            return aws_error(method, 403, problem, f"The request had {headers}")
        if self.fails_from is not None and len(self.verified) >= self.fails_from:
            return aws_error(method, *self.failure, "Not now")
        self.verified.append(target)
        self.bearers.add(headers.get("original-authorization"))
        inner = target.removeprefix("/iceberg").replace(f"/v1/{self.prefix}/", "/v1/", 1)
        return super().respond(method, inner, headers, body)

    def problem_with(self, method, target, headers, body):
        match = AUTHORIZATION.fullmatch(headers.get("authorization", ""))
        if not match:
            return "MissingAuthenticationTokenException"
        key_id, names, signature = match[1], match[2].split(";"), match[3]
        if key_id != KEY_ID or headers.get("x-amz-security-token", "") != self.token:
            return "UnrecognizedClientException"
        required = {"host", *(name for name in headers if name.startswith("x-amz-"))}
        if not required <= set(names) <= set(headers):
            return "IncompleteSignatureException"
        path, _, query = target.partition("?")
        request = AWSRequest(
            method,
            f"http://{headers['host']}{path}",
            {name: headers[name] for name in names},
            body,
            parse_qsl(query, keep_blank_values=True),
        )
        request.context["timestamp"] = headers["x-amz-date"]
        signer = SigV4Auth(Credentials(KEY_ID, SECRET_KEY), self.service, REGION)
        to_sign = signer.string_to_sign(request, signer.canonical_request(request))
        return (
            "" if signer.signature(to_sign, request) == signature else "InvalidSignatureException"
        )


def aws_error(method, status, kind, message):
    reply = response(method, status, json.dumps({"message": message}).encode())
    return reply.replace(b"\r\n", f"\r\nx-amzn-ErrorType: {kind}\r\nRetry-After: 0\r\n".encode(), 1)


def glue(*switches, **keywords):
    return SigningServer(*switches, service="glue", prefix="catalogs/111122223333:sub", **keywords)


def s3_tables(*switches, **keywords):
    arn = quote(f"arn:aws:s3tables:{REGION}:111122223333:bucket/lake", safe="")
    return SigningServer(*switches, service="s3tables", prefix=arn, **keywords)
