"""Asking a SPARQL endpoint for whole answers."""

import base64
import json
import logging
import os
import time
from collections.abc import Iterator
from contextlib import suppress
from typing import Any
from urllib.parse import parse_qs, urlsplit

import requests
from requests.auth import HTTPDigestAuth
from urllib3.exceptions import HTTPError, MaxRetryError

from axiomscore.errors import AxiomScoreError
from axiomscore.files import web

log = logging.getLogger(__name__)

Row = dict[str, str]

_ATTEMPTS = 3
"""For an answer that is late or cut short. The client itself repeats what is turned away."""
_TIMEOUT = 300
_PAGE = 10_000
_MAX_BYTES = 1 << 30


class Endpoint:
    """Credentials and the timeout come from the AXIOMSCORE_SPARQL_* environment variables."""

    def __init__(self, url: str) -> None:
        try:
            parts = urlsplit(url)
            valid = bool(parts.hostname) and parts.port != 0 and url.isascii() and " " not in url
        except ValueError:
            valid = False
        if not valid:
            raise AxiomScoreError("the endpoint's URL is not valid")
        if "@" in parts.netloc:
            raise AxiomScoreError(
                "the endpoint's URL holds credentials; put them in AXIOMSCORE_SPARQL_USER and "
                "AXIOMSCORE_SPARQL_PASSWORD instead"
            )
        self._url = url
        self.name = f"{parts.scheme}://{parts.netloc}{parts.path}"
        """The URL without its query, which may hold a key."""
        self._timeout = _timeout()
        self.picks_graphs = "default-graph-uri" in parse_qs(parts.query)
        """Whether the URL says which graphs to read."""
        self._client = web.session("application/sparql-results+json")
        self._client.auth = lambda request: request  # or requests would look in ~/.netrc
        token, user, password = (
            os.environ.get(f"AXIOMSCORE_SPARQL_{name}", "")
            for name in ("TOKEN", "USER", "PASSWORD")
        )
        basic = base64.b64encode(f"{user}:{password}".encode()).decode() if user else ""
        self._secrets = [secret for secret in (token, basic, password, parts.query) if secret]
        if not (token.isascii() and token.isprintable()):
            raise AxiomScoreError("AXIOMSCORE_SPARQL_TOKEN holds characters that no token has")
        self._digest = HTTPDigestAuth(user, password) if user and not token else None
        if token or user:
            self._client.headers["Authorization"] = f"Bearer {token}" if token else f"Basic {basic}"
            if parts.scheme == "http" and parts.hostname not in ("localhost", "127.0.0.1", "::1"):
                raise AxiomScoreError(
                    "credentials are sent only over https or to localhost", self.name
                )

    def pages(self, variables: str, pattern: str, size: int = _PAGE) -> Iterator[Row]:
        """All solutions of a pattern that binds `?key` to distinct strings of letters and digits.

        Servers cap results without saying so. Asking for what follows the last key, until nothing
        does, works under any cap.
        """
        last = ""
        while rows := self.select(
            f"SELECT ?key {variables} WHERE {{ {{ {pattern} }} FILTER(?key > '{last}') }} "
            f"ORDER BY ?key LIMIT {min(size, _PAGE)}"
        ):
            for row in rows:
                if not (row.get("key", "").isalnum() and row["key"] > last):
                    raise self.error("it does not return rows in the order asked for")
                if not all(name[1:] in row for name in variables.split()):
                    raise self.error("it returns incomplete rows")
                last = row["key"]
                yield row

    def select(self, query: str) -> list[Row]:
        for left in reversed(range(_ATTEMPTS)):
            start = time.monotonic()
            try:
                return self._ask(query)
            except AxiomScoreError as error:
                raise self.error(error.cause) from None
            except (OSError, HTTPError) as error:
                cause = f"cannot get an answer: {web.cause_of(error)}"
                if time.monotonic() - start >= self._timeout:
                    cause = f"no answer in {self._timeout:g} s"
                    cause += "; AXIOMSCORE_SPARQL_TIMEOUT sets the limit"
                elif error.args and isinstance(error.args[0], MaxRetryError):
                    break
            if left:
                log.warning("%s; trying again", self.error(cause))
        raise self.error(cause)

    def error(self, cause: str) -> AxiomScoreError:
        for secret in self._secrets:
            cause = cause.replace(secret, "***")
        words = "".join(char if char.isprintable() else " " for char in cause).split()
        return AxiomScoreError(" ".join(words)[:400], self.name)

    def _ask(self, query: str) -> list[Row]:
        body = bytearray()
        with self._post(query) as response:
            if response.status_code >= 300:
                raise AxiomScoreError(_refusal(response))
            # Virtuoso answers 200 with what it had counted when its time ran out.
            if "X-SQL-State" in response.headers:
                raise AxiomScoreError(
                    "it ran out of time and gave partial counts; raise its time limit"
                )
            if "json" not in response.headers.get("Content-Type", ""):
                raise AxiomScoreError(
                    "this is no SPARQL endpoint; if it is a data file, download it"
                )
            deadline = time.monotonic() + self._timeout
            while chunk := response.raw.read1(1 << 20, decode_content=True):
                body += chunk
                if time.monotonic() > deadline:
                    raise TimeoutError
                if len(body) > _MAX_BYTES:
                    raise AxiomScoreError(f"an answer is over the limit of {_MAX_BYTES >> 20} MB")
        with suppress(ValueError, LookupError, TypeError, AttributeError):
            rows: list[dict[str, Any]] = json.loads(body)["results"]["bindings"]
            return [{name: str(term["value"]) for name, term in row.items()} for row in rows]
        raise ConnectionError("the answer is cut short or is no SPARQL result")

    def _post(self, query: str) -> requests.Response:
        # A redirect would drop the query, and could carry the credentials to another host.
        response = self._client.post(
            self._url, {"query": query}, timeout=self._timeout, stream=True, allow_redirects=False
        )
        # Virtuoso turns Basic away without saying that it wants Digest.
        if self._digest and response.status_code == 401:
            response.close()
            self._client.auth, self._digest = self._digest, None
            del self._client.headers["Authorization"]
            return self._post(query)
        return response


def _refusal(response: requests.Response) -> str:
    if response.status_code in (401, 403):
        detail = "check AXIOMSCORE_SPARQL_USER and _PASSWORD, or AXIOMSCORE_SPARQL_TOKEN"
    elif place := response.headers.get("Location"):
        detail = f"it redirects to {place.partition('?')[0]}; use that URL"
    elif response.headers.get("Content-Type", "").startswith("text/plain"):
        detail = next(response.iter_content(4096), b"").decode(errors="replace")
    else:
        detail = response.reason
    return f"HTTP {response.status_code}: {detail}"


def _timeout() -> float:
    text = os.environ.get("AXIOMSCORE_SPARQL_TIMEOUT") or str(_TIMEOUT)
    if not (text.replace(".", "", 1).isdecimal() and 0 < float(text) < 1e7):
        raise AxiomScoreError(f"AXIOMSCORE_SPARQL_TIMEOUT is {text!r}, not a number of seconds")
    return float(text)
