bedrock.notice-close: "关闭"
