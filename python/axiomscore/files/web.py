"""The one HTTP client, for endpoints and for downloads."""

import logging
from pathlib import Path
from typing import Any

import requests
from requests.adapters import HTTPAdapter
from urllib3 import BaseHTTPResponse, Retry

from axiomscore import __version__
from axiomscore.errors import AxiomScoreError

log = logging.getLogger(__name__)

MAX_DOWNLOAD = 2 << 30
LONGEST_WAIT = 900
BACKOFF = 1.0
_SILENCE = 60


class _Patient(Retry):
    """Says what it waits for."""

    def sleep(self, response: BaseHTTPResponse | None = None) -> None:
        asked = response and self.get_retry_after(response)
        cause = f"HTTP {response.status}" if response else "no answer"
        if asked and asked > LONGEST_WAIT:
            raise AxiomScoreError(f"{cause}: it asks for a wait of {asked:,.0f} s; try again then")
        log.warning("%s; trying again in %.0f s", cause, asked or self.get_backoff_time())
        super().sleep(response)


def session(accept: str) -> requests.Session:
    """It repeats a request that a busy server turns away, after the wait that the server asks."""
    retry = _Patient(
        total=6,
        connect=2,
        read=False,
        other=0,
        allowed_methods=None,
        status_forcelist=(408, 429, 502, 503, 504),
        backoff_factor=BACKOFF,
        raise_on_status=False,
    )
    client = requests.Session()
    client.headers.update({"Accept": accept, "User-Agent": f"axiomscore/{__version__}"})
    for scheme in ("http://", "https://"):
        client.mount(scheme, HTTPAdapter(max_retries=retry))
    return client


def cause_of(error: BaseException) -> str:
    """The innermost error, since requests wraps it several times, with the whole URL."""
    inner: Any = error.__cause__ or error.__context__
    return cause_of(inner) if inner else getattr(error, "strerror", None) or str(error)


def download(url: str, path: Path, accept: str) -> None:
    try:
        with (
            session(accept) as client,
            client.get(url, stream=True, timeout=_SILENCE) as reply,
            path.open("wb") as file,
        ):
            reply.raise_for_status()
            for chunk in reply.iter_content(1 << 20):
                file.write(chunk)
                if file.tell() > MAX_DOWNLOAD:
                    raise AxiomScoreError(f"it is over {MAX_DOWNLOAD >> 30} GB, which is the limit")
    except (OSError, ValueError) as error:
        raise AxiomScoreError(cause_of(error)) from error
