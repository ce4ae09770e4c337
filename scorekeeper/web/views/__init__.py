"""One blueprint a topic. The app registers the `blueprint` of every module here."""

from typing import Any

from flask import flash, redirect, url_for
from flask.typing import ResponseReturnValue


def go_to(endpoint: str, notice: str | None = None, **values: Any) -> ResponseReturnValue:
    """Answer a form that has been carried out."""
    if notice:
        flash(notice)
    return redirect(url_for(endpoint, **values), 303)
