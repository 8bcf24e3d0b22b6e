"""Downloads files over HTTP, with retries, time-outs and a progress bar."""

import threading
import time
from pathlib import Path

import requests
from tqdm import tqdm
from urllib3.exceptions import ProtocolError

from irtbook.data.limits import MAX_BYTES, refuse_beyond
from irtbook.errors import DataError

CONNECT_SECONDS = 6.0  # With no connection after this long, the server counts as unreachable.
TIMEOUT_SECONDS = 30.0  # The longest wait for a connection, or for the next piece of a file.
PAUSES = (1.0, 2.0, 4.0)  # The seconds to wait before each retry.


def why_unreachable(url: str) -> str | None:
    """Returns why the URL cannot be reached, or None if it can. It does not read the body.

    A slow server gets as long to answer as in a download, and a busy one is asked again. A failure
    to connect is final, so that a build without a network starts quickly.
    """
    for pause in PAUSES:
        error = _ask(url)
        if error is None or not _is_busy(error):
            break
        time.sleep(pause)
    else:
        error = _ask(url)
    return None if error is None else _reason(error)


def _ask(url: str) -> requests.RequestException | None:
    """Returns the error with which a request for the URL fails, or None if it succeeds."""
    outcome: list[requests.RequestException | None] = []

    def ask() -> None:
        try:
            limits = CONNECT_SECONDS, TIMEOUT_SECONDS
            with requests.get(url, stream=True, timeout=limits) as response:
                response.raise_for_status()
            outcome.append(None)
        except requests.RequestException as error:
            outcome.append(error)

    # The time-outs of requests do not cover the DNS look-up, which can hang for a long time when
    # offline. So the request runs in a thread that we can stop waiting for.
    asking = threading.Thread(target=ask, daemon=True)
    asking.start()
    asking.join(TIMEOUT_SECONDS)
    return outcome[0] if outcome else requests.Timeout()


def download(url: str, target: Path, name: str, advice: str) -> None:
    """Saves the URL's content as `target`, and retries after a temporary failure.

    `name` labels the progress bar, and `advice` ends the error message if the download fails.
    """
    # urllib3 does not retry once the body has started, which is when large downloads fail.
    for attempt, pause in enumerate((*PAUSES, None), start=1):
        try:
            return _stream(url, target, name)
        except requests.RequestException as error:
            if pause is None or not _is_temporary(error):
                tries = f" in {attempt} attempts" if attempt > 1 else ""
                later = " Run again later, or fetch it yourself." if _is_temporary(error) else ""
                raise DataError(
                    f"Could not download the source {name}{tries}: {_reason(error)}."
                    f"{later} {advice}"
                ) from error
            time.sleep(pause)


def _stream(url: str, target: Path, name: str) -> None:
    with requests.get(url, stream=True, timeout=TIMEOUT_SECONDS) as response:
        response.raise_for_status()
        length = response.headers.get("Content-Length", "")
        size = int(length) if length.isdecimal() else 0
        progress = tqdm(desc=name, total=size or None, unit="B", unit_scale=True, delay=1)
        with target.open("wb") as file, progress:
            for piece in response.iter_content(1 << 16):
                refuse_beyond(url, max(size, file.tell() + len(piece)), MAX_BYTES, "bytes")
                file.write(piece)
                progress.update(len(piece))


def _is_busy(error: requests.RequestException) -> bool:
    """Returns whether the server was reached, and then asked for patience or hung up."""
    hung_up = any(isinstance(cause, ProtocolError) for cause in error.args)
    return hung_up or (isinstance(error, requests.HTTPError) and _is_temporary(error))


def _is_temporary(error: requests.RequestException) -> bool:
    if isinstance(error, requests.HTTPError) and error.response is not None:
        return error.response.status_code in (408, 429) or error.response.status_code >= 500
    return not isinstance(error, requests.exceptions.SSLError | requests.TooManyRedirects)


def _reason(error: requests.RequestException) -> str:
    if isinstance(error, requests.HTTPError) and error.response is not None:
        return f"the server answered {error.response.status_code} {error.response.reason}"
    if isinstance(error, requests.exceptions.ChunkedEncodingError):
        return "the download was cut short"
    if isinstance(error, requests.Timeout) or "timed out" in str(error):
        return "the server did not answer in time"
    if isinstance(error, requests.exceptions.SSLError):
        return "no secure connection to the server could be made"
    if isinstance(error, requests.ConnectionError):
        return "the server could not be reached"
    return str(error)
