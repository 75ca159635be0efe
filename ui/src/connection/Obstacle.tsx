import { LogIn } from "lucide-react";
import type { ReactElement } from "react";
import { Button } from "../common/Button";
import { Notice } from "../common/Notice";
import { api, type Problem, type Status } from "../platform";
import { Store, useStore } from "../state/store";

const loginAddress = new Store<string | null>(null);

/** What keeps the user from sending anything, with the way past it. */
export function obstacleOf(status: Status | null): ReactElement | null {
  if (status?.connection.state === "failed") return <CodexFailure problem={status.connection.problem} />;
  if (status?.account.state === "signedOut") return <SignIn error={status.account.error} />;
  return status?.account.state === "signingIn" ? <SigningIn /> : null;
}

function CodexFailure({ problem }: { problem: Problem }): ReactElement {
  const hadStarted = problem.code === "codexStopped";
  // The message says what happened, then what to do, with any command in backticks.
  const [happened = "", ...advice] = problem.message.split(/(?<=\.) /);
  const text = advice
    .join(" ")
    .split("`")
    .map((part, index) => (index % 2 ? <code key={index}>{part}</code> : part));
  return (
    <Notice tone="alert" title={happened} text={text} details={problem.details}>
      <Button look="primary" onClick={api.reconnect}>
        {hadStarted ? "Restart Codex" : "Try again"}
      </Button>
      {!hadStarted && <Button onClick={api.chooseCodex}>Choose executable…</Button>}
      {!hadStarted && <Button onClick={api.searchForCodex}>Search for Codex</Button>}
    </Notice>
  );
}

function SignIn({ error }: { error: string | null }): ReactElement {
  return (
    <Notice
      tone={error ? "alert" : "plain"}
      icon={error ? undefined : LogIn}
      title={error ? "Signing in did not work." : "Sign in to use Codex"}
      text={error ?? "You sign in through your browser. The Codex CLI shares the login."}
    >
      <Button look="primary" onClick={signIn}>
        Sign in with ChatGPT
      </Button>
    </Notice>
  );
}

function SigningIn(): ReactElement {
  const address = useStore(loginAddress);
  return (
    <Notice
      tone="plain"
      icon={LogIn}
      title="Finish signing in in your browser"
      text="Tiller goes on by itself."
    >
      {address && <Button onClick={() => api.openLink(address)}>Open the page again</Button>}
      {address && <Button onClick={() => navigator.clipboard.writeText(address)}>Copy the link</Button>}
      <Button onClick={api.cancelLogin}>Cancel</Button>
    </Notice>
  );
}

async function signIn(): Promise<void> {
  const address = await api.startChatgptLogin();
  loginAddress.set(address);
  await api.openLink(address);
}
