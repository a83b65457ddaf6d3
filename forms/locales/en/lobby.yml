lobby.unknown-command: "The only command here is /uno."
lobby.slow-down: "That was too fast. Wait a moment and try again."
lobby.bad-skin: "That skin can't be shown here, so you keep your last one."
