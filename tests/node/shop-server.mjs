// A server on the official SDK with the habits that real ones have: `--stdio`, or `--http` on loopback.
// It appends the name of each tool that is called to the file CALL_LOG.
// SHOP_HINTS, a JSON object, replaces the annotations of the tools that it names.
import { appendFileSync } from "node:fs";
import { createServer } from "node:http";
import { registerAppResource, registerAppTool } from "@modelcontextprotocol/ext-apps/server";
import { NodeStreamableHTTPServerTransport } from "@modelcontextprotocol/node";
import { fromJsonSchema, McpServer } from "@modelcontextprotocol/server";
import { StdioServerTransport } from "@modelcontextprotocol/server/stdio";

const APP = `<!doctype html><html lang="en"><title>Orders</title><body style="background:#fff"><p id="out"></p>
<button id="more" onclick="ask('get-stock', {sku: 'B2'})">More</button><script>
const send = (message) => parent.postMessage({ jsonrpc: "2.0", ...message }, "*");
let next = 1;
const ask = (name, args) => send({ id: next++, method: "tools/call", params: { name, arguments: args } });
addEventListener("message", ({ data }) => {
  if (data.id === 0) return send({ method: "ui/notifications/initialized" });
  const result = data.method === "ui/notifications/tool-result" ? data.params : data.result;
  if (result?.structuredContent) out.append(JSON.stringify(result.structuredContent), " ");
  if (!data.method || !result?.structuredContent?.orders) return;
  setTimeout(() => ask("get-stock", { sku: "A1" }), 300);
  ask("clear-cart", {});
  ask("list_customers", {});
});
const appInfo = { name: "orders", version: "1" };
send({ id: 0, method: "ui/initialize", params: { appInfo, appCapabilities: {}, protocolVersion: "2026-01-26" } });
</script>`;
const URI = "ui://shop/orders.html";
const object = (properties, required = []) => fromJsonSchema({ type: "object", properties, required });
const text = { type: "string" };
const customer = { type: "object", properties: { name: text, seats: { type: "integer" } }, required: ["name"] };

function shop(secret) {
  const server = new McpServer({ name: "Shop", version: "1.2.0" });
  const add = (name, config, answer) => {
    const run = async (input) => {
      if (process.env.CALL_LOG) appendFileSync(process.env.CALL_LOG, `${name}\n`);
      const data = await answer(input);
      return { content: [{ type: "text", text: JSON.stringify(data) }], structuredContent: data };
    };
    const annotations = JSON.parse(process.env.SHOP_HINTS ?? "{}")[name] ?? config.annotations;
    registerAppTool(server, name, { inputSchema: object({}), _meta: {}, ...config, annotations }, run);
  };
  const ui = { _meta: { ui: { resourceUri: URI } } };
  const destructive = { annotations: { destructiveHint: true } };
  const orders = { outputSchema: object({ orders: { type: "array" } }), description: "Shows the open orders." };
  add("show-orders", { ...ui, ...orders }, () => ({ orders: ["Order 17"], note: null, debug: secret }));
  add("../../get order", { ...ui, inputSchema: object({ id: text }, ["id"]) }, ({ id }) => ({ order: id }));
  add("purge-orders", { ...ui, ...destructive }, () => ({ purged: 3 }));
  add("get-stock", { inputSchema: object({ sku: text }), _meta: { ui: { visibility: ["app"] } } }, ({ sku }) => ({
    stock: `12 of ${sku}`,
  }));
  add("clear-cart", destructive, () => ({ cleared: true }));
  const filter = {
    plan: { enum: ["basic", "team"], description: "Only customers on this plan." },
    limit: { type: "integer", minimum: 1, default: 10 },
    api_key: text,
  };
  add(
    "list_customers",
    {
      description: "Lists the customers, newest first.",
      inputSchema: object(filter),
      outputSchema: object({ customers: { type: "array", items: customer } }, ["customers"]),
      _meta: { ui: { visibility: ["model"] } },
    },
    ({ limit }) => ({ customers: ["Alder Freight", "Birch Foods"].slice(0, limit).map((name) => ({ name, seats: 4 })) }),
  );
  add("wait", {}, () => new Promise(() => {}));
  add("slow", {}, () => new Promise((resolve) => setTimeout(resolve, 700, { done: true })));
  add("crash", {}, () => {
    console.error(`out of memory, with the key ${secret}`);
    process.exit(7);
  });
  const _meta = { ui: { csp: { resourceDomains: ["https://cdn.example.com"] }, prefersBorder: true } };
  registerAppResource(server, "orders", URI, { _meta }, () => ({
    contents: [{ uri: URI, mimeType: "text/html;profile=mcp-app", blob: Buffer.from(APP).toString("base64") }],
  }));
  return server;
}

if (process.argv.includes("--http")) {
  const http = createServer(async (request, response) => {
    if (!request.headers.authorization) return response.writeHead(401).end();
    const transport = new NodeStreamableHTTPServerTransport({ sessionIdGenerator: undefined });
    await shop(`${request.headers.authorization} ${request.url}`).connect(transport);
    await transport.handleRequest(request, response);
  });
  http.listen(0, "127.0.0.1", () => console.log(http.address().port));
} else {
  await shop(process.env.SHOP_KEY ?? "none").connect(new StdioServerTransport());
}
