// An MCP server on loopback that wants an OAuth sign-in, and grants any. It prints its address.
import { createServer } from "node:http";
import { text } from "node:stream/consumers";

const server = createServer(async (request, response) => {
  const origin = `http://${request.headers.host}`;
  const { pathname, searchParams } = new URL(request.url, origin);
  const body = await text(request);
  const send = (status, value, headers) =>
    response.writeHead(status, { "content-type": "application/json", ...headers }).end(JSON.stringify(value));

  if (pathname.startsWith("/.well-known/oauth-protected-resource")) {
    return send(200, { resource: `${origin}/mcp`, authorization_servers: [origin] });
  }
  if (pathname.startsWith("/.well-known/oauth-authorization-server")) {
    return send(200, {
      issuer: origin,
      authorization_endpoint: `${origin}/authorize`,
      token_endpoint: `${origin}/token`,
      registration_endpoint: `${origin}/register`,
      response_types_supported: ["code"],
      code_challenge_methods_supported: ["S256"],
    });
  }
  if (pathname === "/register") return send(201, { ...JSON.parse(body), client_id: "client" });
  if (pathname === "/authorize") {
    const callback = new URL(searchParams.get("redirect_uri"));
    callback.searchParams.set("code", "code");
    callback.searchParams.set("state", searchParams.get("state"));
    return send(302, {}, { location: callback.href });
  }
  if (pathname === "/token")
    return send(200, { access_token: "token", token_type: "Bearer", expires_in: 3600 });
  if (request.headers.authorization !== "Bearer token")
    return send(401, {}, { "www-authenticate": "Bearer" });
  if (request.method !== "POST") return send(405, {});

  const { id, method, params } = JSON.parse(body);
  if (id === undefined) return response.writeHead(202).end();
  const result =
    method === "initialize"
      ? {
          protocolVersion: params.protocolVersion,
          capabilities: { tools: {} },
          serverInfo: { name: "charts", version: "1" },
        }
      : { tools: [{ name: "depth", inputSchema: { type: "object" } }] };
  return send(200, { jsonrpc: "2.0", id, result });
});
server.listen(0, "127.0.0.1", () => console.log(`http://127.0.0.1:${server.address().port}/mcp`));

// So that it ends with the test, even one that fails.
process.stdin.on("end", () => process.exit()).resume();
