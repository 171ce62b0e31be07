"""The app, for `gunicorn -k gevent cardledger.wsgi:app`. docs/embedding.md is its manual."""

from cardledger.embedding import create_app, settings_from_environment
from cardledger.service import logs

logs.configure(settings_from_environment().log_level)
app = create_app()
