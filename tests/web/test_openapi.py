"""The API's description of itself."""

from scorekeeper.web import openapi


def test_the_document_needs_no_key(app):
    document = app.test_client().get("/api/openapi.json").json
    assert document["openapi"] == "3.1.0"
    assert document["paths"]["/api/openapi.json"]["get"]["security"] == []


def test_every_route_has_a_description_and_a_docstring(app):
    lacking = [
        f"{method} {rule}"
        for rule, method, view in openapi.operations(app)
        if "description" not in vars(view) or not view.__doc__
    ]
    assert lacking == []
