"""Protocol 2259, which no peer speaks: it must be 2225 and the bytes that its sources append."""

import re

import pytest
import yaml

from proxy.bedrock.packets.text import Text, TextCategory
from proxy.bedrock.versions import NEWEST, PREVIEW
from tests.bedrock.test_login_e2e import play_alone, refusal

RELEASE = 2300
"""Stands for the release's own number."""
APPENDED = {"network_settings": b"\0", "play_sound": b"\0\0"}


def play_as(join, proxy, codecs, protocol):
    player = join(proxy, peer="node", protocol=NEWEST, announce=protocol)
    player.strict = False
    assert " wins" in play_alone(player)
    player.wait_received(lambda: player.find("play_sound"), what="a sound")  # It waits for a position.
    assert {packet.name for packet in player.packets if packet.error} == APPENDED.keys()
    for name, tail in APPENDED.items():
        for packet in player.find(name):
            assert packet.raw.endswith(tail)
            codecs("node", NEWEST).decode(packet.raw.removesuffix(tail))
    assert player.find("start_game")[0].fields["engine"] == "1.26.70"


def test_the_preview_plays_in_the_lobby(serve, join, codecs):
    play_as(join, serve(), codecs, PREVIEW)


def test_the_setting_that_the_log_offers_admits_the_release(serve, join, codecs):
    proxy = serve()
    refusal(join, proxy, announce=RELEASE)
    proxy.wait_log("the lobby is outdated")
    [offered] = re.findall(r"`(treat-as.*?)`", proxy.log)
    play_as(join, serve({"bedrock": yaml.safe_load(offered)}), codecs, RELEASE)


@pytest.mark.parametrize(
    ("category", "kind", "added"), [(TextCategory.AUTHORED, 1, b""), (TextCategory.PARAMETERS, 2, b"\1")]
)
def test_only_a_text_with_parameters_says_whether_to_queue_it(category, kind, added):
    text = Text(category=category, kind=kind, message="hi", queue=True, xuid="7")
    head, xuid, tail = text.encode(NEWEST).rpartition(b"\x017")
    assert text.encode(PREVIEW) == head + added + xuid + tail
