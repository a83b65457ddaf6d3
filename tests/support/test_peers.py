"""The peers against each other, with no proxy.

A test that the proxy withholds a gesture proves nothing unless that gesture works without the proxy.
"""

import base64

import jwt
import pytest

from tests.support import Item, Refused, need, wait_until
from tests.support.keys import AUDIENCE

GRASS = (2, -61, 0)
ABOVE_GRASS = (2, -60, 0)


@pytest.mark.parametrize(
    ("peer", "transport", "compression"),
    [("go", "nethernet", "snappy"), ("go", "raknet", "none"), ("node", "raknet", "flate")],
)
def test_gestures_take_effect_on_dragonfly(dragonfly, join, peer, transport, compression):
    server = dragonfly(transport=transport, compression=compression, pack=peer == "go", any_guid=True)
    player = join(server, peer=peer, transport=transport, xuid="42", language="ja_JP")
    seen = server.wait_player("Alex")
    assert (seen["xuid"], seen["client_data"]["LanguageCode"]) == ("42", "ja_JP")

    server.give("Alex", 0, "minecraft:stone", count=3)
    server.give("Alex", 1, "minecraft:diamond_sword", name="Sting", enchant={17: 3})
    server.give("Alex", 2, "minecraft:snowball", count=2)
    server.give("Alex", 0, "minecraft:shield", window="offhand")
    server.give("Alex", 0, "minecraft:iron_helmet", window="armour")
    player.wait(lambda: player.inventory == server.inventory("Alex"))

    player.tap_block(GRASS)
    player.wait(lambda: server.block(ABOVE_GRASS) == "minecraft:stone")
    player.break_block(GRASS)
    player.wait(lambda: server.block(GRASS) == "minecraft:air")
    player.select(2)
    player.long_press()
    player.wait(lambda: player.inventory["inventory"][2] == Item("minecraft:snowball", 1))

    sword = player.inventory["inventory"][1]
    assert player.swap(1, 20)
    assert player.inventory["inventory"][20] == server.inventory("Alex")["inventory"][20] == sword
    player.drop(20)
    player.wait(lambda: sword in server.ground_items())

    player.move((-1.5, -60, 0.5))
    player.wait(lambda: server.position("Alex") == pytest.approx((-1.5, -60, 0.5), abs=0.01))
    server.place_sign((0, -60, 2), "Hello")
    player.wait(lambda: player.signs == {(0, -60, 2): "Hello"})

    server.send_form("Alex", "Pick", ["one", "two"])
    player.tap(player.wait_form("Pick"), "two")
    assert server.wait_answer("Alex") == 1
    player.command("/echo back")
    player.wait_chat("^back$")
    player.chat("hello")
    player.wait_chat("<Alex> hello")

    server.change_dimension("Alex", "nether")
    player.wait_packet("ChangeDimension")
    server.kill("Alex")
    player.wait(lambda: player.inventory["offhand"] == [None])
    server.kick("Alex", "Bye")
    assert player.wait_closed() == "Bye"


def test_dragonfly_keeps_a_players_items(dragonfly, join):
    server = dragonfly()
    player = join(server, transport="raknet")
    server.give("Alex", 5, "minecraft:apple", count=7)
    player.close()
    server.wait_gone("Alex")
    player = join(server, transport="raknet")
    player.wait(lambda: player.inventory["inventory"][5] == Item("minecraft:apple", 7))


@pytest.mark.parametrize(
    ("player_peer", "server_peer", "protocol"),
    [("go", "node", 2169), ("node", "go", 2169), ("node", "node", 2225)],
)
def test_each_end_reports_the_same_bytes(upstream, join, player_peer, server_peer, protocol):
    server = upstream(server_peer, protocol=protocol, any_guid=True)
    player = join(server, peer=player_peer, protocol=protocol, transport="raknet")
    remote = server.connection("Alex")
    player.select(1)
    player.air_tap()
    player.click_block(GRASS)
    player.tap_entity(7)
    player.break_block(GRASS)
    player.drop(0)
    player.command("/uno")
    player.chat("last")
    remote.wait_packet("Text")
    assert [packet.raw for packet in remote.packets] == [packet.raw for packet in player.sent]
    assert [packet for packet in remote.packets if packet.error] == []
    player.wait(lambda: [packet.raw for packet in player.packets] == [packet.raw for packet in remote.sent])


def test_a_later_release_can_be_posed(upstream, join):
    server = upstream(announce=2300, longer_settings=True)
    player = join(server, transport="raknet", announce=2300, longer_settings=True)
    assert player.sent[0].fields == {"ClientProtocol": 2300}
    assert player.packets[0].fields["RecoveryProfile"] == 0
    with pytest.raises(Refused, match="outdated"):
        join(server, transport="raknet", announce=2301)


@pytest.mark.parametrize("transport", ["raknet", "nethernet"])
def test_a_login_carries_the_minted_token(upstream, join, keys, transport):
    server = upstream(transport=transport)
    login = keys.login("Sam", xuid="7")
    join(server, transport=transport, login=login)
    request = server.connection("Sam").find("Login")[0].fields["ConnectionRequest"]
    assert login["token"].encode() in base64.b64decode(request)
    published = jwt.PyJWKClient(keys.url + ".well-known/keys").get_signing_key_from_jwt(login["token"])
    assert jwt.decode(login["token"], published.key, ["RS256"], audience=AUDIENCE)["xid"] == "7"
    with pytest.raises(Refused):
        join(server, transport=transport, login=keys.login("Sam", wrong_key=True))


def test_an_offer_can_carry_another_key(upstream, join, keys):
    server = upstream(transport="nethernet")
    with pytest.raises(Refused):
        join(server, login=keys.login("Sam", other_offer_key=True))
    wait_until(lambda: "public key mismatch" in server.process.stderr)


def test_a_player_can_stop_reading(upstream, join):
    server = upstream()
    player = join(server, transport="raknet")
    remote = server.connection("Alex")
    player.stop_reading()
    remote.send("Text", {"Message": "held"})
    player.chat("still here")
    remote.wait_packet("Text")
    assert player.chats == []
    player.resume_reading()
    player.wait_chat("held")


@pytest.mark.parametrize(("peer", "name"), [("go", "SetTime"), ("node", "set_time")])
def test_decoding_is_exact(codecs, peer, name):
    codec = codecs(peer)
    raw = codec.encode(name)
    assert codec.decode(raw).name == name
    for damaged in (raw + b"\0", raw[:-1], b"\xff\x07"):
        with pytest.raises(AssertionError):
            codec.decode(damaged)
    with pytest.raises(KeyError):
        codec.packet_id("SetTimes")


@pytest.mark.parametrize(("ci", "outcome"), [("", pytest.skip.Exception), ("true", pytest.fail.Exception)])
def test_a_missing_toolchain_skips_except_in_ci(monkeypatch, tmp_path, ci, outcome):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("CI", ci)
    with pytest.raises((pytest.skip.Exception, pytest.fail.Exception), match="go is not installed") as raised:
        need("go")
    assert raised.type is outcome
