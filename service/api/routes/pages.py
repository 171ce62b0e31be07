"""The card table and the API browser."""

from service.api.routing import Routes

routes = Routes("pages", "")
