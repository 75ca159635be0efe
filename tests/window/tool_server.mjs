// An MCP server with one read-only tool.
import { createInterface } from "node:readline";

const answers = {
  initialize: ({ protocolVersion }) => ({
    protocolVersion,
    capabilities: { tools: {} },
    serverInfo: { name: "tides", version: "1" },
  }),
  "tools/list": () => ({
    tools: [{ name: "next", inputSchema: { type: "object" }, annotations: { readOnlyHint: true } }],
  }),
  "tools/call": (call) => ({
    content: [{ type: "text", text: `High tide in ${call.arguments.port} at noon` }],
  }),
};

for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  if (id !== undefined)
    console.log(JSON.stringify({ jsonrpc: "2.0", id, result: answers[method]?.(params) ?? {} }));
}
