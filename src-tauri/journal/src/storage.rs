//! The journal as a surface's storage.

use rusqlite::{Params, Row, params};
use tiller_surface::{ProseKind, ReplyKey, Result, Storage, StoredPrompt, StoredReply, Write};

use crate::{Journal, failure};

impl Storage for Journal {
    fn write(&self, write: Write) -> Result<()> {
        match write {
            Write::SavePrompt(StoredPrompt { id, conversation_id, folder, text, created_at }) => self
                .execute(
                    "INSERT INTO prompts VALUES (NULL, ?, ?, ?, ?, ?)",
                    params![id, conversation_id, folder, text, created_at],
                ),
            Write::ForgetPrompt(id) => self.execute("DELETE FROM prompts WHERE id = ?", [id]),
            Write::ExtendReply(StoredReply { key, kind, after_item, text }) => self.execute(
                "INSERT INTO reply_pieces VALUES (NULL, ?, ?, ?, ?, ?, ?)",
                params![key.conversation_id, key.turn_id, key.item_id, kind_name(kind), after_item, text],
            ),
            Write::ForgetReply(key) => self.execute(
                "DELETE FROM reply_pieces WHERE conversation_id = ? AND turn_id = ? AND item_id = ?",
                [key.conversation_id, key.turn_id, key.item_id],
            ),
        }
    }

    fn prompts(&self) -> Result<Vec<StoredPrompt>> {
        self.rows("SELECT * FROM prompts ORDER BY position", [], |row| {
            Ok(StoredPrompt {
                id: row.get("id")?,
                conversation_id: row.get("conversation_id")?,
                folder: row.get("folder")?,
                text: row.get("text")?,
                created_at: row.get("created_at")?,
            })
        })
    }

    fn replies(&self, conversation_id: &str) -> Result<Vec<StoredReply>> {
        let query = "SELECT turn_id, item_id, kind, after_item, min(position) AS first,
                            group_concat(text, '' ORDER BY position) AS text
                     FROM reply_pieces WHERE conversation_id = ?
                     GROUP BY turn_id, item_id ORDER BY first";
        self.rows(query, [conversation_id], |row| {
            Ok(StoredReply {
                key: ReplyKey {
                    conversation_id: conversation_id.to_owned(),
                    turn_id: row.get("turn_id")?,
                    item_id: row.get("item_id")?,
                },
                kind: named_kind(row.get_ref("kind")?.as_str()?),
                after_item: row.get("after_item")?,
                text: row.get("text")?,
            })
        })
    }
}

impl Journal {
    fn rows<T>(
        &self,
        query: &str,
        params: impl Params,
        read: impl Fn(&Row) -> rusqlite::Result<T>,
    ) -> Result<Vec<T>> {
        let connection = self.0.lock();
        let rows = connection.prepare(query).and_then(|mut query| query.query_map(params, read)?.collect());
        rows.map_err(failure)
    }
}

fn kind_name(kind: ProseKind) -> &'static str {
    match kind {
        ProseKind::Reply => "reply",
        ProseKind::Reasoning => "reasoning",
        ProseKind::Plan => "plan",
    }
}

fn named_kind(name: &str) -> ProseKind {
    match name {
        "reasoning" => ProseKind::Reasoning,
        "plan" => ProseKind::Plan,
        _ => ProseKind::Reply,
    }
}
