import { Folder } from "lucide-react";
import { useEffect, useMemo, type ReactElement } from "react";
import { baseName } from "../common/format";
import { Composer } from "../composer/Composer";
import { ContextMeter } from "../composer/ContextMeter";
import { ModeToggles } from "../composer/ModeToggles";
import { SettingsPickers } from "../composer/SettingsPickers";
import { obstacleOf } from "../connection/Obstacle";
import { api } from "../platform";
import { Warnings } from "../settings/Warnings";
import { ConversationMenu } from "../sidebar/ConversationMenu";
import { ignore } from "../state/alerts";
import { shownConversation } from "../state/route";
import { useSelected, useStore } from "../state/store";
import { conversations, useProjects, useStatus, useTranscript } from "../state/topics";
import { ScopeContext } from "../transcript/context";
import { Follower } from "../transcript/follower";
import { showLatest, Transcript } from "../transcript/Transcript";
import { titleOf } from "./actions";
import { Pending } from "./Pending";
import { shownTarget, useConversationTarget, useFolderTarget, type Send } from "./target";
import { Welcome } from "./Welcome";
import "./conversation.css";

/** The shown conversation. One composer serves them all, so it keeps the focus when one begins. */
export function ConversationPane(): ReactElement {
  const conversation = useStore(shownConversation);
  const mirror = useTranscript(conversation);
  const head = useSelected(mirror, ({ head }) => head);
  const hasRows = useSelected(mirror, ({ ids }) => ids.length > 0);
  const summary = useSelected(conversations, (list) => list.get(conversation ?? undefined));
  const project = useProjects()?.current ?? null;
  const folder = conversation === null ? (project ?? undefined) : summary?.folder;
  const obstacle = obstacleOf(useStatus());

  const scope = useMemo(
    () => ({ conversation: conversation ?? "", folder, expanded: new Set<string>() }),
    [conversation, folder],
  );
  const { follower } = useMemo(() => ({ mirror, follower: new Follower() }), [mirror]);
  const conversationTarget = useConversationTarget(conversation, head, folder);
  const [folderTarget, firstPrompt] = useFolderTarget(project);
  const target = conversationTarget ?? folderTarget;
  useEffect(() => shownTarget.set(target));
  const deliver = obstacle ? undefined : target?.send;
  const send: Send | undefined =
    deliver &&
    ((message, steer) => {
      if (conversation !== null) showLatest(conversation, mirror, follower);
      return deliver(message, steer);
    });

  const isUnread = summary?.unread && head?.history.loaded;
  useEffect(() => {
    if (conversation !== null && isUnread) api.markRead(conversation).catch(ignore);
  }, [conversation, isUnread]);

  return (
    <main>
      <header>
        <h1 className="ellipsis" dir="auto">
          {titleOf(summary)}
        </h1>
        {folder && (
          <span className="pane-folder" title={folder}>
            <Folder />
            <span className="ellipsis">{baseName(folder)}</span>
          </span>
        )}
        <ConversationMenu summary={summary} />
      </header>
      <Warnings folder={folder} />
      <ScopeContext value={scope}>
        <div className="pane-body">
          {conversation === null && (
            <Welcome project={project} firstPrompt={firstPrompt} obstacle={obstacle} />
          )}
          {hasRows && <Transcript key={conversation} mirror={mirror} follower={follower} />}
          {conversation !== null && !hasRows && !head?.history.problem && (
            <p className="pane-note">{head?.history.loaded ? "No messages yet" : "Loading…"}</p>
          )}
        </div>
        <div className="dock column">
          {conversation !== null && head && (
            <Pending conversation={conversation} mirror={mirror} state={head} obstacle={obstacle} />
          )}
          {target && (
            <Composer target={target} onSend={send}>
              <SettingsPickers
                settings={target.settings}
                onChange={target.changeSettings}
                onOpen={target.prepare}
              />
              <ModeToggles target={target} />
              {head?.context && <ContextMeter usage={head.context} />}
            </Composer>
          )}
        </div>
      </ScopeContext>
    </main>
  );
}
