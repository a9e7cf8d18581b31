"""A real SFTP server on loopback. It is asyncssh's, so it shares no code with the site's client."""

import asyncio
import socket
import sys
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote

from tests.support.servers import Server

PASSWORD = "ewe/and@lamb"


class Sftp(Server):
    def __init__(self):
        super().__init__()
        self.root = self.folder / "root"
        self.root.mkdir()
        self.options = {"env": {"PYTHONPATH": str(Path(__file__).parents[2])}}

    def address(self, folder, password=PASSWORD):
        return f"sftp://shepherd:{quote(password, safe='')}@127.0.0.1:{self.port}/{folder}"

    def command_line(self):
        return [sys.executable, __file__, str(self.port)]

    def is_ready(self):
        with suppress(OSError), socket.create_connection(("127.0.0.1", self.port)):
            return True


async def serve(port):
    import asyncssh

    class WithPassword(asyncssh.SSHServer):
        def password_auth_supported(self):
            return True

        def validate_password(self, username, password):
            return (username, password) == ("shepherd", PASSWORD)

    if not Path("key").exists():
        asyncssh.generate_private_key("ssh-ed25519").write_private_key("key")
    await asyncssh.listen(
        "127.0.0.1",
        port,
        server_factory=WithPassword,
        server_host_keys=["key"],
        sftp_factory=lambda channel: asyncssh.SFTPServer(channel, chroot=b"root"),
        reuse_address=True,
        config=None,
    )
    await asyncio.Future()


if __name__ == "__main__":
    asyncio.run(serve(int(sys.argv[1])))
