"""What a current game does, from other people's parts: the newest protocol, over libwebrtc, signed in.

npm's bedrock-protocol writes and reads every batch, and Chromium signals and carries them.
"""

import base64
import json
import threading

import pytest
from cryptography.hazmat.primitives.serialization import load_der_private_key

from proxy.bedrock.versions import NEWEST
from scripts.install_peers import PEERS
from tests.bedrock.test_login_e2e import ONLINE, SERVER_HANDSHAKE, play_alone
from tests.support import need
from tests.support.chromium import Chromium


@pytest.fixture
def join_as_the_game_does(join, keys, cleanup, monkeypatch, tmp_path):
    def start(proxy, name):
        browser = Chromium(need("chromium"), tmp_path / "chromium")
        cleanup.callback(browser.quit)
        with monkeypatch.context() as patch:
            patch.setenv("NODE_OPTIONS", f"--require {json.dumps(str(PEERS / 'node' / 'carried.js'))}")
            player = join(proxy, name, peer="node", protocol=NEWEST, spawn=False)
        key = player.call("key")
        token = keys.token(name, load_der_private_key(base64.b64decode(key), None))
        browser.call("useKey", pkcs8=key)
        browser.join(proxy.port, token, trickle=True)
        done = threading.Event()

        def carry():
            events, seen = player.process.events, 0
            while not done.is_set():
                for event in events[seen:]:
                    seen += 1
                    if event["event"] == "batch":
                        browser.send(base64.b64decode(event["message"]))
                if browser.has_message():
                    message = browser.receive()
                    player.call("arrived", message=message) if message else player.call("lost")
                else:
                    done.wait(0.01)

        carrier = threading.Thread(target=carry, daemon=True)
        carrier.start()
        cleanup.callback(carrier.join)
        cleanup.callback(done.set)
        player.call("opened", token=token)
        player.wait_spawned()
        return player

    return start


def test_it_plays_in_the_lobby_and_reads_why_it_must_go(serve, join_as_the_game_does):
    proxy = serve(ONLINE)
    player = join_as_the_game_does(proxy, "Alex")

    assert "unverified" not in proxy.wait_log(f"'Alex' joined .bedrock:{player.xuid}")
    assert not player.find(SERVER_HANDSHAKE)
    assert "wins" in play_alone(player)
    assert player.find("LevelChunk")
    assert [packet for packet in player.packets if packet.error] == []
    proxy.stop()
    assert "shutting down" in player.wait_closed()


def test_it_plays_in_front_of_an_upstream(serve, upstream, join_as_the_game_does):
    server = upstream("node", protocol=NEWEST)
    player = join_as_the_game_does(serve(ONLINE, upstream=server), "Alex")

    assert server.wait_player("Alex")["client_data"]["Waterdog_XUID"] == player.xuid
    assert "wins" in play_alone(player)
