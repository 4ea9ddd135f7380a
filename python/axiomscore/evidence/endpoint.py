"""Asking a SPARQL endpoint for whole answers."""

import base64
import json
import logging
import os
import time
from collections.abc import Iterator
from http.client import HTTPException
from typing import Any
from urllib import request
from urllib.error import HTTPError
from urllib.parse import urlencode, urlsplit

from axiomscore import __version__
from axiomscore.errors import AxiomScoreError

log = logging.getLogger(__name__)

Row = dict[str, str]

_PAUSES = (1, 4)
"""Seconds before each retry."""
_TIMEOUT = 300
_PAGE = 10_000
_MAX_BYTES = 1 << 30
_TRANSIENT = (408, 429, 502, 503, 504)


class _NoRedirects(request.HTTPRedirectHandler):
    """A redirect would drop the query, and could carry the credentials to another host."""

    def redirect_request(self, *_: object, **__: object) -> None:
        return None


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
        self._opener = request.build_opener(_NoRedirects)
        self._headers = {
            "Accept": "application/sparql-results+json",
            "User-Agent": f"axiomscore/{__version__}",
        }
        token, user, password = (
            os.environ.get(f"AXIOMSCORE_SPARQL_{name}", "")
            for name in ("TOKEN", "USER", "PASSWORD")
        )
        basic = base64.b64encode(f"{user}:{password}".encode()).decode() if user else ""
        self._secrets = [secret for secret in (token, basic, password, parts.query) if secret]
        if not (token.isascii() and token.isprintable()):
            raise AxiomScoreError("AXIOMSCORE_SPARQL_TOKEN holds characters that no token has")
        if token or user:
            self._headers["Authorization"] = f"Bearer {token}" if token else f"Basic {basic}"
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
        for pause in (*_PAUSES, None):
            try:
                return self._ask(query)
            except HTTPError as error:
                with error:
                    cause = self._refusal(error)
                if error.code not in _TRANSIENT:
                    break
            except TimeoutError:
                cause = (
                    f"no answer in {self._timeout:g} s; AXIOMSCORE_SPARQL_TIMEOUT sets the limit"
                )
            except (OSError, HTTPException) as error:
                cause = f"cannot get an answer: {getattr(error, 'reason', None) or repr(error)}"
            if pause is not None:
                log.warning("%s; trying again", self.error(cause))
                time.sleep(pause)
        raise self.error(cause)

    def error(self, cause: str) -> AxiomScoreError:
        for secret in self._secrets:
            cause = cause.replace(secret, "***")
        words = "".join(char if char.isprintable() else " " for char in cause).split()
        return AxiomScoreError(" ".join(words)[:400], self.name)

    def _ask(self, query: str) -> list[Row]:
        deadline = time.monotonic() + self._timeout
        post = request.Request(self._url, urlencode({"query": query}).encode(), self._headers)
        body = bytearray()
        with self._opener.open(post, timeout=self._timeout) as response:
            # Virtuoso answers 200 with what it had counted when its time ran out.
            if response.headers["X-SQL-State"]:
                raise self.error("it ran out of time and gave partial counts; raise its time limit")
            if "json" not in response.headers.get_content_type():
                raise self.error("this is no SPARQL endpoint; if it is a data file, download it")
            while chunk := response.read1(1 << 20):
                body += chunk
                if time.monotonic() > deadline:
                    raise TimeoutError
                if len(body) > _MAX_BYTES:
                    raise self.error(f"an answer is over the limit of {_MAX_BYTES >> 20} MB")
        try:
            rows: list[dict[str, Any]] = json.loads(body)["results"]["bindings"]
            return [{name: str(term["value"]) for name, term in row.items()} for row in rows]
        except (ValueError, LookupError, TypeError, AttributeError):
            raise ConnectionError("the answer is cut short or is no SPARQL result") from None

    def _refusal(self, error: HTTPError) -> str:
        if error.code in (401, 403):
            detail = "check AXIOMSCORE_SPARQL_USER and _PASSWORD, or AXIOMSCORE_SPARQL_TOKEN"
        elif error.headers["Location"]:
            detail = f"it redirects to {error.headers['Location'].partition('?')[0]}; use that URL"
        elif error.headers.get_content_type() == "text/plain":
            detail = error.read(4096).decode(errors="replace")
        else:
            detail = str(error.reason)
        return f"HTTP {error.code}: {detail}"


def _timeout() -> float:
    text = os.environ.get("AXIOMSCORE_SPARQL_TIMEOUT") or str(_TIMEOUT)
    if not (text.replace(".", "", 1).isdecimal() and 0 < float(text) < 1e7):
        raise AxiomScoreError(f"AXIOMSCORE_SPARQL_TIMEOUT is {text!r}, not a number of seconds")
    return float(text)
