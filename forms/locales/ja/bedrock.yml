bedrock.notice-close: "閉じる"
