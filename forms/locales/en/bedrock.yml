bedrock.notice-close: "Close"
