"""Real MCP servers, through the official SDK. The SDK is slow to import, so only functions import it."""
