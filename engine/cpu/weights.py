HEADS_UP: dict[str, float] = {
    "draw": -3,
    "take": -3,
    "keep": -3,
    "wild": -1,
    "color_held": 1,
    "name_held": 1,
    "challenge": -1,
}
CROWD: dict[str, float] = HEADS_UP
