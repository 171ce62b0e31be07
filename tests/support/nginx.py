"""A real nginx on loopback, in front of a server of the test's own."""

import os
import shutil
import socket
from pathlib import Path

from tests.support.processes import Process, free_port

_CONFIG = """
daemon off;
master_process off;
pid nginx.pid;
events {{}}
http {{
    access_log off;
    {temporary_folders}
    server {{
        listen 127.0.0.1:{port};
        {locations}
    }}
}}
"""
_BUFFERS = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


class Nginx(Process):
    def __init__(self, folder, locations):
        # Debian puts it in a folder that is not on an ordinary user's PATH.
        program = shutil.which("nginx", path=os.pathsep.join([os.environ["PATH"], "/usr/sbin"]))
        assert program, "nginx is not installed. scripts/test installs it."
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        folder = Path(folder) / "nginx"
        folder.mkdir()
        temporary = " ".join(f"{name}_temp_path {name};" for name in _BUFFERS)
        config = _CONFIG.format(temporary_folders=temporary, port=self.port, locations=locations)
        (folder / "nginx.conf").write_text(config)
        command = [program, "-p", folder, "-c", folder / "nginx.conf", "-e", "stderr"]
        super().__init__(command, folder / "output.log")

    def is_ready(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0
