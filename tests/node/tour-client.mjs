// The official client: starts the command that it is given, lists, reads and calls all, and prints what it got.
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";

const [command, ...args] = process.argv.slice(2);
const client = new Client({ name: "tour", version: "1" });
await client.connect(new StdioClientTransport({ command, args, env: { USAGE_LOG: process.env.USAGE_LOG ?? "" } }));
const seen = { resources: (await client.listResources()).resources, tools: {} };
for (const tool of (await client.listTools()).tools) {
  const [content] = (await client.readResource({ uri: tool._meta.ui.resourceUri })).contents;
  seen.tools[tool.name] = { tool, content, result: await client.callTool({ name: tool.name }) };
}
await client.close();
console.log(JSON.stringify(seen));
