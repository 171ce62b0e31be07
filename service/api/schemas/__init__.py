"""The marshmallow schemas. Requests are loaded by them, and `openapi.yaml` is made from them."""
