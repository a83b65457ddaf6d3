lobby.unknown-command: "這裡只能使用 /uno 指令。"
lobby.slow-down: "操作太快了，請稍後再試。"
lobby.bad-skin: "這裡無法顯示該外觀，將沿用原本的外觀。"
