"""A Flask route that does nothing, on our web server: the ceiling for any request."""

import os
import tempfile

from gevent import monkey


def main() -> None:
    monkey.patch_all()
    from flask import Flask

    from cardledger.serving import address, web

    app = Flask(__name__)
    app.add_url_rule("/", "nothing", lambda: "{}", methods=["POST"])
    with address.listen("127.0.0.1", 0) as listener, tempfile.TemporaryDirectory() as folder:
        os.environ["PROMETHEUS_MULTIPROC_DIR"] = folder
        print("serving at", address.url_of(*listener.getsockname()), flush=True)
        web.serve_http(os.dup(listener.fileno()), lambda _settings: (app, lambda: None))


if __name__ == "__main__":
    main()
