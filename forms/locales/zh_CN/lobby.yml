lobby.unknown-command: "这里只能使用 /uno 命令。"
lobby.slow-down: "操作太快了，请稍后再试。"
lobby.bad-skin: "这里无法显示该皮肤，将沿用原来的皮肤。"
