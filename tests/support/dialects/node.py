"""bedrock-protocol's names for things. Fields that only some versions have are ignored by the others."""

from tests.support.inventory import Item

NOT_CHAT = {"popup", "jukebox_popup", "tip"}
WINDOW_IDS = {"inventory": 0, "offhand": 119, "armor": 120, "ui": 124}
UP = 1
# At 2169 each optional part of PlayerAuthInput follows a byte that is always true.
PRESENCES = {
    f"{part}_presence": True
    for part in ("transaction", "item_stack_request", "block_action", "vehicle_rotation", "predicted_vehicle")
}


def _vector(position):
    return dict(zip("xyz", position, strict=True))


def _position(vector):
    return vector["x"], vector["y"], vector["z"]


def _nbt(kind, value):
    if kind == "compound":
        return {key: _nbt(tag["type"], tag["value"]) for key, tag in value.items()}
    return [_nbt(value["type"], element) for element in value["value"]] if kind == "list" else value


def _transaction(kind, data=None, actions=()):
    fields = {"transaction_type": kind, "actions": actions, "transaction_data": data}
    return "inventory_transaction", {"transaction": fields}


def command(line):
    return "command_request", {"command": line, "origin": {"type": "player"}, "version": "latest"}


def chat(name, xuid, message):
    return "text", {
        "category": "authored",
        "type": "chat",
        "source_name": name,
        "xuid": xuid,
        "message": message,
    }


def form_answer(form_id, text):
    return "modal_form_response", {"form_id": form_id, "has_response_data": True, "data": text}


def form_cancel(form_id, busy):
    reason = "busy" if busy else "closed"
    return "modal_form_response", {"form_id": form_id, "has_cancel_reason": True, "cancel_reason": reason}


def equip(runtime_id, slot, item):
    fields = {"runtime_entity_id": runtime_id, "item": item, "window_id": "inventory"}
    return "mob_equipment", fields | {"slot": slot, "selected_slot": slot}


def swing(runtime_id):
    return "animate", {"action_id": "swing_arm", "runtime_entity_id": runtime_id}


def auth_input(eyes, tick, missed_swing=False, breaking=None):
    fields = {"position": _vector(eyes), "tick": tick, "input_mode": "touch", **PRESENCES}
    fields["input_data"] = ["missed_swing"] * missed_swing
    if breaking:
        fields["input_data"].append("block_action")
        steps = ("start_break", "predict_break")
        fields["block_action"] = [{"action": a, "position": _vector(breaking), "face": UP} for a in steps]
    return "player_auth_input", fields


def use_item(eyes, slot, item, block=None, repeated=False):
    use = {"hotbar_slot": slot, "held_item": item, "player_pos": _vector(eyes)}
    if block:
        use |= {"block_position": _vector(block), "face": UP, "click_pos": _vector((0.5, 1, 0.5))}
        use |= {
            "trigger_type": "simulation_tick" if repeated else "player_input",
            "client_prediction": "success",
        }
    else:
        use |= {"action_type": "click_air", "face": 255}
    return _transaction("item_use", use)


def use_on_entity(eyes, slot, item, target, attack):
    use = {"hotbar_slot": slot, "held_item": item, "player_pos": _vector(eyes), "entity_runtime_id": target}
    return _transaction("item_use_on_entity", use | {"action_type": "attack" if attack else "interact"})


def drop(slot, item):
    present = {"container_presence": True, "flag_presence": True}
    actions = [
        {"source_type": "world_interaction", "flags": 0, "new_item": item, **present},
        {"source_type": "container", "window_id": 0, "slot": slot, "old_item": item, **present},
    ]
    return _transaction("normal", actions=actions)


def swap(request_id, *slots_and_stack_ids):
    source, destination = (
        {"slot_type": {"container_id": "hotbar_and_inventory"}, "slot": slot, "stack_id": stack_id}
        for slot, stack_id in slots_and_stack_ids
    )
    action = {"type_id": "swap", "legacy_type_id": 2, "source": source, "destination": destination}
    return "item_stack_request", {"requests": [{"request_id": request_id, "actions": [action]}]}


def item(fields, names):
    if not fields["network_id"]:
        return None
    tag = fields.get("extra", {}).get("nbt", {}).get("nbt", {"value": {}})
    nbt = _nbt("compound", tag["value"])
    return Item(names[fields["network_id"]], fields["count"], nbt, fields.get("stack_id", 0), fields)


def _window(packet):
    return WINDOW_IDS.get(packet.fields["window_id"], packet.fields["window_id"])


def read(packet):
    """What a packet tells a player, as a tuple that starts with its kind; None for most packets."""
    match packet.name:
        case "start_game":
            return "start", packet.fields["runtime_entity_id"], _position(packet.fields["player_position"])
        case "move_player":
            return "move", packet.fields["runtime_id"], _position(packet.fields["position"])
        case "item_registry":
            return "registry", {entry["runtime_id"]: entry["name"] for entry in packet.fields["itemstates"]}
        case "text" if packet.fields["type"] not in NOT_CHAT:
            return "chat", packet.fields.get("source_name", ""), packet.fields["message"]
        case "command_output":
            return "chat", "", "\n".join(output["message_id"] for output in packet.fields["output"])
        case "modal_form_request":
            return "form", packet.fields["form_id"], packet.fields["data"]
        case "clientbound_close_form":
            return ("close form",)
        case "inventory_content":
            return "content", _window(packet), packet.fields["input"]
        case "inventory_slot":
            return "slot", _window(packet), packet.fields["slot"], packet.fields["item"]
        case "item_stack_response":
            return "verdicts", {r["request_id"]: r["status"] == "ok" for r in packet.fields["responses"]}
        case "block_entity_data":
            tag = packet.fields["nbt"]
            return "block entity", _position(packet.fields["position"]), _nbt(tag["type"], tag["value"])
    return None
