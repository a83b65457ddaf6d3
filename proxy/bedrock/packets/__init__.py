"""The layouts of the Bedrock packets that we read or write, one file per subject. All others pass unread."""
