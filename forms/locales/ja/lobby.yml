lobby.unknown-command: "ここで使えるコマンドは /uno だけです。"
lobby.slow-down: "操作が速すぎます。少し待ってからもう一度どうぞ。"
lobby.bad-skin: "そのスキンはここでは表示できないため、前のスキンのままです。"
