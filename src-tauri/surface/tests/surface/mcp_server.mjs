// An MCP server with one tool, `ask`, which shows a form and returns what came back.

import { createInterface } from "node:readline";

const send = (message) => console.log(JSON.stringify({ jsonrpc: "2.0", ...message }));
const requestedSchema = {
  type: "object",
  properties: {
    age: { type: "integer", minimum: 0 },
    colour: { type: "string", enum: ["red", "blue"] },
  },
  required: ["age"],
};

let call;
for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params, result } = JSON.parse(line);
  if (method === "initialize") {
    const serverInfo = { name: "forms", version: "0" };
    send({
      id,
      result: { protocolVersion: params.protocolVersion, capabilities: { tools: {} }, serverInfo },
    });
  } else if (method === "tools/list") {
    send({ id, result: { tools: [{ name: "ask", description: "Asks.", inputSchema: { type: "object" } }] } });
  } else if (method === "tools/call") {
    call = id;
    send({ id: "form", method: "elicitation/create", params: { message: "About you", requestedSchema } });
  } else if (method === undefined) {
    send({ id: call, result: { content: [{ type: "text", text: JSON.stringify(result) }] } });
  } else if (id !== undefined) {
    send({ id, error: { code: -32601, message: "unknown method" } });
  }
}
