"""`uno-proxy doctor`, against stand-ins on loopback."""

import asyncio
import socket
from datetime import UTC, datetime, timedelta

import pytest
import yaml
from cryptography import x509
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat

from config import from_dict
from proxy.cli import doctor as module
from tests.cli.test_check import uno_proxy
from tests.support import free_port

pytest_plugins = ["tests.support.java"]


def doctor(folder, config):
    """The exit code, and each finding with its mend on one line."""
    (folder / "uno.yml").write_text(yaml.safe_dump(config))
    result = uno_proxy(folder, "doctor")
    return result.returncode, result.stdout.replace("\n      ", " | ").splitlines()


def assert_found(findings, level, *words):
    assert any(line.startswith(level) and all(word in line for word in words) for line in findings), findings


def test_a_sound_setup_passes_and_nothing_is_written(tmp_path, keys, mojang, upstream, java_upstream):
    local = {"host": "127.0.0.1"}
    bedrock = {"port": free_port(), "sign-in-url": keys.url, "upstream": upstream(transport="raknet").address}
    java = {"port": free_port(), "session-url": mojang.url, "upstream": java_upstream().address}
    code, findings = doctor(tmp_path, {"bedrock": local | bedrock, "java": local | java})
    assert code == 0, findings
    assert_found(findings, "ok", f"UDP port {bedrock['port']}", "is free")
    assert_found(findings, "ok", "sign-in keys (1)")
    assert_found(findings, "ok", "session server answers")
    assert_found(findings, "ok", bedrock["upstream"], "over RakNet")
    assert_found(findings, "ok", java["upstream"], "answers")
    assert [path.name for path in tmp_path.iterdir()] == ["uno.yml"]


def test_each_fault_comes_with_its_mend(tmp_path, keys, mojang):
    keys.down, mojang.answer = True, (503, b"")
    data = tmp_path / "uno-data"
    data.mkdir()
    for name in "stats.sqlite3", "bedrock-key.pem":
        (data / name).write_text("damaged " * 100)
    with socket.socket(type=socket.SOCK_DGRAM) as udp, socket.create_server(("127.0.0.1", 0)) as tcp:
        udp.bind(("127.0.0.1", free_port()))
        local = {"host": "127.0.0.1", "upstream": f"127.0.0.1:{free_port()}"}
        bedrock = {"port": udp.getsockname()[1], "sign-in-url": keys.url, "advertise": ["0.0.0.0"]}
        bedrock |= {"tls-certificate": "none.pem", "tls-key": "none.pem"}
        java = {"port": tcp.getsockname()[1], "session-url": mojang.url}
        code, findings = doctor(tmp_path, {"bedrock": local | bedrock, "java": local | java})
    assert code == 1
    assert_found(findings, "FAIL", "server's key", "delete it to get a new one")
    assert_found(findings, "FAIL", "stats.sqlite3", "restore a backup")
    assert_found(findings, "FAIL", "none.pem", "`bedrock.tls-certificate`")
    assert_found(findings, "FAIL", f"UDP port {bedrock['port']}", "change `bedrock.port`")
    assert_found(findings, "FAIL", f"TCP port {java['port']}", "change `java.port`")
    assert_found(findings, "FAIL", "advertised address 0.0.0.0", "that players type")
    assert_found(findings, "FAIL", "sign-in keys", "503", "outgoing HTTPS")
    assert_found(findings, "FAIL", "session server", "503", "`java.session-url`")
    assert_found(findings, "FAIL", "Bedrock upstream", "mend `bedrock.upstream`")
    assert_found(findings, "FAIL", "Java upstream", "mend `java.upstream`")


def test_a_running_proxy_is_not_taken_for_a_port_in_use(serve):
    proxy = serve({"metrics-port": free_port(), "bedrock": {"advertise": ["127.0.0.1"]}})
    code, findings = doctor(proxy.dir, proxy.config)
    assert code == 0, findings
    assert_found(findings, "ok", f"A proxy is running on port {proxy.port}")
    assert_found(findings, "warn", "advertised address", "this machine only")
    assert_found(findings, "warn", "not verified", "online-mode: true")


@pytest.mark.parametrize(
    ("address", "words"), [("192.168.1.5", "is private"), ("100.64.0.1", "provider's NAT")]
)
def test_an_address_that_the_internet_cannot_reach(address, words):
    # With no proxy running, an IP address is only classified: nothing is sent to it.
    finding = asyncio.run(module._advertised(address, 19132, running=False))
    assert finding.level == "warn"
    assert words in finding.text


@pytest.mark.parametrize(("days", "level"), [(60, "ok"), (3, "warn"), (-1, "FAIL")])
def test_a_certificates_expiry(tmp_path, days, level):
    key, name, now = (
        ec.generate_private_key(ec.SECP256R1()),
        x509.Name.from_rfc4514_string("CN=a"),
        datetime.now(UTC),
    )
    builder = x509.CertificateBuilder(
        name, name, key.public_key(), 1, now - timedelta(9), now + timedelta(days)
    )
    pem = builder.sign(key, hashes.SHA256()).public_bytes(Encoding.PEM)
    (tmp_path / "a.pem").write_bytes(
        pem + key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())
    )
    config = from_dict({"bedrock": {"tls-certificate": "a.pem", "tls-key": "a.pem"}}, tmp_path / "uno.yml")
    assert [finding.level for finding in module._certificate(config)] == [level]
