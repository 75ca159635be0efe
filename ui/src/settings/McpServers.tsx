import type { ReactElement } from "react";
import { Button } from "../common/Button";
import { Loaded } from "../common/Loaded";
import { Notice } from "../common/Notice";
import { useAttempt } from "../common/useAttempt";
import { api, type McpServerStatus } from "../platform";
import { Row } from "./Row";

export function McpServers(): ReactElement {
  return (
    <>
      <h3>MCP servers</h3>
      <Loaded read={api.listMcpServers} empty="Codex's configuration names no MCP servers.">
        {(servers, reload) => (
          <>
            {servers.map((server) => (
              <Server key={server.name} server={server} onSignedIn={reload} />
            ))}
            <div className="actions">
              <Button onClick={reload}>Check again</Button>
            </div>
          </>
        )}
      </Loaded>
    </>
  );
}

function Server({ server, onSignedIn }: { server: McpServerStatus; onSignedIn: () => void }): ReactElement {
  const { name, connected, tools, error, needsLogin } = server;
  const { attempt, isBusy, problem } = useAttempt();
  const detail = connected ? `Tools: ${tools.join(", ") || "none"}` : needsLogin && "Needs you to sign in.";
  return (
    <>
      <Row name={name} description={isBusy ? "Finish signing in, in your browser." : detail}>
        {needsLogin ? (
          // It stays enabled, since the page in the browser may have been closed.
          <Button onClick={() => attempt(() => api.signInToMcpServer(name).then(onSignedIn))}>Sign in</Button>
        ) : (
          <span className={`server-state ${connected ? "good" : "bad"}`}>
            {connected ? "Connected" : "Not connected"}
          </span>
        )}
      </Row>
      {error && !needsLogin && <pre className="server-error">{error}</pre>}
      {problem && <Notice tone="alert" title={problem.message} />}
    </>
  );
}
