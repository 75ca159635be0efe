-- Format 1.

CREATE TABLE drafts (
    key TEXT PRIMARY KEY,
    text TEXT NOT NULL,
    attachments TEXT NOT NULL -- JSON
) STRICT;

CREATE TABLE preferences (
    key TEXT PRIMARY KEY,
    json TEXT NOT NULL
) STRICT;

CREATE TABLE prompts (
    position INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    conversation_id TEXT NOT NULL,
    folder TEXT NOT NULL,
    text TEXT NOT NULL,
    attachments TEXT NOT NULL, -- JSON
    created_at INTEGER NOT NULL
) STRICT;

-- A reply is its pieces in order, so that adding to it costs only what is added.
CREATE TABLE reply_pieces (
    position INTEGER PRIMARY KEY,
    conversation_id TEXT NOT NULL,
    turn_id TEXT NOT NULL,
    item_id TEXT NOT NULL,
    kind TEXT NOT NULL CHECK (kind IN ('reply', 'reasoning', 'plan')),
    after_item TEXT,
    text TEXT NOT NULL
) STRICT;

CREATE INDEX reply_pieces_by_reply ON reply_pieces (conversation_id, turn_id, item_id);
