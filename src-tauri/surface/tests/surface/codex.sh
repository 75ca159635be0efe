#!/bin/sh
# Runs the pinned Codex under this process's id, so that a test can kill exactly its own server.
echo $$ > "$HOME/codex.pid"
exec "$PINNED_CODEX" "$@"
