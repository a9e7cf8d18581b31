"""Real Redis servers that are reached by TLS or by a socket, as well as by their plain port."""

import shutil
import subprocess

from tests.support.servers import NotInstalled, Redis, free_port

EXTENSIONS = """
[req]
distinguished_name = name
[name]
[authority]
basicConstraints = critical, CA:TRUE
keyUsage = critical, keyCertSign
subjectKeyIdentifier = hash
[server]
subjectAltName = IP:127.0.0.1
authorityKeyIdentifier = keyid
"""


class SecureRedis(Redis):
    """A private authority has signed its certificate, which is for 127.0.0.1 and not localhost."""

    def __init__(self):
        if not shutil.which("openssl"):
            raise NotInstalled("OpenSSL is not installed (on Debian: apt install openssl)")
        super().__init__()
        self.tls_port = free_port()
        self.socket = self.folder / "redis.sock"
        (self.folder / "openssl.cnf").write_text(EXTENSIONS)
        self.authority = self._certificate("authority", "authority")
        self.other_authority = self._certificate("other", "authority")
        self._certificate("server", "server", "-CA authority.pem -CAkey authority.key")

    def _certificate(self, name, extensions, signer=""):
        command = (
            "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2 "
            f"-config openssl.cnf -extensions {extensions} -subj /CN={name} {signer} "
            f"-keyout {name}.key -out {name}.pem"
        )
        subprocess.run(command.split(), cwd=self.folder, check=True, capture_output=True)
        return str(self.folder / f"{name}.pem")

    def command_line(self):
        tls = "--tls-cert-file server.pem --tls-key-file server.key --tls-auth-clients no"
        ways_in = ["--tls-port", str(self.tls_port), "--unixsocket", str(self.socket)]
        return [*super().command_line(), *ways_in, *tls.split()]
