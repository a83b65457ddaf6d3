"""gophertunnel's names for things."""

import base64

from tests.support.inventory import Item

MISSED_SWING, BLOCK_ACTIONS = 39, 35
START_BREAK, PREDICT_BREAK = 0, 26
TOUCH, UP = 2, 1
CHAT_TYPES = {0, 1, 2, 6, 7, 8, 9, 10, 11}
"""Every kind of Text but the popups and the tip."""
HOTBAR_AND_INVENTORY = 12


def command(line):
    return "CommandRequest", {"CommandLine": line, "Version": "latest"}


def chat(name, xuid, message):
    return "Text", {"TextType": 1, "SourceName": name, "XUID": xuid, "Message": message}


def form_answer(form_id, text):
    return "ModalFormResponse", {"FormID": form_id, "ResponseData": text.encode()}


def form_cancel(form_id, busy):
    return "ModalFormResponse", {"FormID": form_id, "CancelReason": int(busy)}


def equip(runtime_id, slot, item):
    return "MobEquipment", {
        "EntityRuntimeID": runtime_id,
        "NewItem": item,
        "InventorySlot": slot,
        "HotBarSlot": slot,
    }


def swing(runtime_id):
    return "Animate", {"ActionType": 1, "EntityRuntimeID": runtime_id}


def auth_input(eyes, tick, missed_swing=False, breaking=None):
    fields = {"Position": eyes, "Tick": tick, "InputMode": TOUCH, "InputData": [MISSED_SWING] * missed_swing}
    if breaking:
        fields["InputData"].append(BLOCK_ACTIONS)
        fields["BlockActions"] = [
            {"Action": a, "BlockPos": breaking, "Face": UP} for a in (START_BREAK, PREDICT_BREAK)
        ]
    return "PlayerAuthInput", fields


def use_item(eyes, slot, item, block=None, repeated=False):
    use = {"$type": "UseItemTransactionData", "HotBarSlot": slot, "HeldItem": item, "Position": eyes}
    if block:
        use |= {"BlockPosition": block, "BlockFace": UP, "ClickedPosition": (0.5, 1, 0.5)}
        use |= {"TriggerType": 2 if repeated else 1, "ClientPrediction": 1}
    else:
        use |= {"ActionType": 1, "BlockFace": 255}
    return "InventoryTransaction", {"TransactionData": use}


def use_on_entity(eyes, slot, item, target, attack):
    use = {"$type": "UseItemOnEntityTransactionData", "HotBarSlot": slot, "HeldItem": item, "Position": eyes}
    use |= {"TargetEntityRuntimeID": target, "ActionType": int(attack)}
    return "InventoryTransaction", {"TransactionData": use}


def drop(slot, item):
    actions = [
        {"SourceType": 2, "SourceFlags": 0, "NewItem": item},
        {"SourceType": 0, "WindowID": 0, "InventorySlot": slot, "OldItem": item},
    ]
    return "InventoryTransaction", {"Actions": actions, "TransactionData": {"$type": "NormalTransactionData"}}


def swap(request_id, *slots_and_stack_ids):
    source, destination = (
        {"Container": {"ContainerID": HOTBAR_AND_INVENTORY}, "Slot": slot, "StackNetworkID": stack_id}
        for slot, stack_id in slots_and_stack_ids
    )
    action = {"$type": "SwapStackRequestAction", "Source": source, "Destination": destination}
    return "ItemStackRequest", {"Requests": [{"RequestID": request_id, "Actions": [action]}]}


def item(fields, names):
    stack = fields["Stack"]
    if not stack["NetworkID"]:
        return None
    return Item(names[stack["NetworkID"]], stack["Count"], stack["NBTData"], fields["StackNetworkID"], fields)


def read(packet):
    """What a packet tells a player, as a tuple that starts with its kind; None for most packets."""
    match packet.name:
        case "StartGame":
            return "start", packet.fields["EntityRuntimeID"], packet.fields["PlayerPosition"]
        case "MovePlayer":
            return "move", packet.fields["EntityRuntimeID"], packet.fields["Position"]
        case "ItemRegistry":
            return "registry", {entry["RuntimeID"]: entry["Name"] for entry in packet.fields["Items"]}
        case "Text" if packet.fields["TextType"] in CHAT_TYPES:
            return "chat", packet.fields["SourceName"], packet.fields["Message"]
        case "CommandOutput":
            return "chat", "", "\n".join(output["Message"] for output in packet.fields["OutputMessages"])
        case "ModalFormRequest":
            return "form", packet.fields["FormID"], base64.b64decode(packet.fields["FormData"])
        case "ClientBoundCloseForm":
            return ("close form",)
        case "InventoryContent":
            return "content", packet.fields["WindowID"], packet.fields["Content"]
        case "InventorySlot":
            return "slot", packet.fields["WindowID"], packet.fields["Slot"], packet.fields["NewItem"]
        case "ItemStackResponse":
            return "verdicts", {r["RequestID"]: r["Status"] == 0 for r in packet.fields["Responses"]}
        case "BlockActorData":
            return "block entity", packet.fields["Position"], packet.fields["NBTData"]
    return None
