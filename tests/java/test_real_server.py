"""Through the real `uno-proxy serve` to Minestom, with Velocity's modern forwarding."""

import uuid

import pytest

from tests.support import play_together
from tests.support.java import SECRET, SKIN, Minestom, forwarded, redirect
from tests.support.java_sight import HOTBAR, OFFHAND

TABLE = {
    "cpu": {"fill-to": 2},
    "tables": {"main": {"signs": {"join": [dict(zip("xyz", Minestom.SIGN, strict=True))]}}},
}
STONE, SWORD = 9, HOTBAR


@pytest.fixture
def enter(java_join):
    def enter(proxy, name, **options):
        player = java_join(proxy, name, protocol=776, **options)
        player.strict = False  # Minestom's own packets are 26.2's, which minecraft-protocol only nearly knows
        return player

    return enter


def equip(minestom, player):
    """A rearranged inventory, as both sides then have it."""
    player.wait(lambda: Minestom.SIGN in player.sight.signs, what="our sign")
    minestom.give(player.name, 0, "diamond_sword", label="Excalibur")
    minestom.give(player.name, 1, "ender_pearl", 16)
    minestom.give(player.name, 9, "stone", 64)
    minestom.give(player.name, 41, "iron_helmet")
    minestom.give(player.name, 45, "shield")
    player.wait(lambda: len(player.inventory) == 5)
    player.click(STONE, window=0, mode=2, button=8)
    player.wait(lambda: "8" in minestom.player(player.name)["items"] and HOTBAR + 8 in player.inventory)
    return player.inventory, minestom.player(player.name)["items"]


def sit(player):
    player.use_on(Minestom.SIGN)
    player.wait(lambda: [item.name for item in player.inventory.values()] == ["Your hand", "UNO!", "Catch"])


def settle(player):
    """Until the server has handled all that was sent."""
    player.command("/echo 7")
    player.wait_chat("echo 7")


def test_a_player_plays_leaves_and_has_their_inventory_back_on_both_sides(serve, enter, minestom, mojang):
    proxy = serve(
        TABLE | {"online-mode": True, "java": minestom.java | {"session-url": mojang.url}}, java=True
    )
    session = mojang.session("Keeper")
    player = enter(proxy, "Keeper", session=session)
    known = minestom.player("Keeper")
    assert (known["uuid"], known["skin"]) == (str(uuid.UUID(session["uuid"])), SKIN)
    assert player.wait_packet("login").fields["onlineMode"] is True
    shown, held = equip(minestom, player)

    sit(player)
    for slot in 0, 1, 8:
        player.select(slot)
        player.use()
        player.use_on((0, 63, 0))
        for status in 3, 4, 6:
            player.act(status)
    for mode, button in (0, 0), (1, 0), (2, 40), (4, 1), (6, 0):
        player.click(SWORD, window=0, mode=mode, button=button)
    minestom.call("open", name="Keeper")
    minestom.give("Keeper", 20, "apple", 3)
    player.wait(lambda: not minestom.player("Keeper")["window"], what="the server's window to be refused")
    settle(player)
    assert [item.name for item in player.inventory.values()] == ["Your hand", "UNO!", "Catch"]
    assert "Theirs" not in [packet.fields["windowTitle"] for packet in player.find("open_window")]

    player.command("/uno start")
    play_together(player)
    player.command("/uno leave")
    player.wait(lambda: OFFHAND in player.inventory)
    settle(player)
    after = minestom.player("Keeper")
    assert "apple" in after["items"].pop("20")
    assert (after["items"], after["deeds"]) == (held, [])
    now_shown = player.inventory
    assert now_shown.pop(20).count == 3
    assert now_shown == shown

    player.select(1)
    player.act(4)
    player.wait(lambda: minestom.player("Keeper")["deeds"] == ["drop"], what="drops to work again")


def test_behind_velocity_the_forwarded_identity_reaches_the_server(serve, enter, minestom):
    java = {"upstream": minestom.address, "behind-velocity": True, "forwarding-secret": SECRET}
    proxy = serve(TABLE | {"online-mode": True, "java": java}, java=True)
    identity = uuid.uuid4()
    player = enter(proxy, "Claimed", forwarded=forwarded("Proven", identity))
    known = minestom.player("Proven")
    assert (known["uuid"], known["skin"]) == (str(identity), SKIN)
    assert "203.0.113.9" in known["address"]
    assert "unverified" not in proxy.wait_log(rf"'Proven' joined \(java:{identity}\) from 203.0.113.9")

    player.wait(lambda: Minestom.SIGN in player.sight.signs)
    sit(player)
    player.command("/uno start")
    play_together(player)

    nodes, root = (player.find("declare_commands")[-1].fields[key] for key in ("nodes", "rootIndex"))
    assert {nodes[child]["extraNodeData"]["name"] for child in nodes[root]["children"]} == {"echo", "uno"}


def test_death_unseats_and_a_stopping_proxy_leaves_the_inventory_alone(serve, enter, minestom):
    proxy = serve(TABLE | {"java": minestom.java}, java=True)
    mortal, witness = enter(proxy, "Mortal"), enter(proxy, "Witness")
    shown, _ = equip(minestom, mortal)
    _, held = equip(minestom, witness)
    sit(witness)
    sit(mortal)
    minestom.call("kill", name="Mortal")
    witness.wait_chat("Mortal leaves the table")
    mortal.wait(lambda: mortal.inventory == shown)
    assert minestom.player("Witness")["items"] == held
    assert proxy.stop() == 0
    assert "shutting down" in witness.wait_closed()
    assert witness.inventory[SWORD].name == "Excalibur"


def test_a_wrong_or_missing_secret_is_explained(serve, java_join, minestom):
    proxy = serve({"java": minestom.java | {"forwarding-secret": "another"}}, java=True)
    assert "Invalid proxy response" in java_join(proxy, protocol=776, spawn=False).wait_closed()
    proxy.wait_log("Refused Java player 'Steve'.*the upstream said")

    redirect(proxy, minestom.address)
    assert "not set up correctly" in java_join(proxy, protocol=776, spawn=False).wait_closed()
    proxy.wait_log("java.forwarding")
