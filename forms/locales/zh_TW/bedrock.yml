bedrock.notice-close: "關閉"
