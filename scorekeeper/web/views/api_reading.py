"""The API's lists, and its own description."""

from flask import Blueprint, current_app, request

from scorekeeper.store.models import Json
from scorekeeper.web import access, openapi
from scorekeeper.web.openapi import described

blueprint = Blueprint("api_reading", __name__, url_prefix="/api")


@blueprint.get("/openapi.json")
@access.open_to_all
@described({200: Json})
def document() -> Json:
    """Describe this API, in OpenAPI 3.1."""
    return openapi.document(current_app, request.script_root)
