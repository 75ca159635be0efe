import type { Change, Update } from "../platform";
import { Observable } from "./store";

/**
 * The window's copy of a topic. What a patch does not touch keeps its identity, so only the
 * components that show a change render.
 */
export class Mirror<Head, Row extends { id: string }, Delta = null> extends Observable {
  /** Null until the first snapshot. */
  head: Head | null = null;
  ids: readonly string[] = [];
  #byId = new Map<string, Row>();
  #rows: readonly Row[] | null = null;
  #version: number | null = null;
  readonly #append: (row: Row, delta: Delta) => Row;

  constructor(append: (row: Row, delta: Delta) => Row = (row) => row) {
    super();
    this.#append = append;
  }

  get(id: string | undefined): Row | undefined {
    return id === undefined ? undefined : this.#byId.get(id);
  }

  get rows(): readonly Row[] {
    return (this.#rows ??= this.ids.flatMap((id) => this.#byId.get(id) ?? []));
  }

  /** Returns false, and changes nothing, if a patch was missed. */
  readonly apply = (update: Update<Head, Row, Delta>): boolean => {
    if ("snapshot" in update) {
      const { version, head, rows } = update.snapshot;
      [this.#version, this.head, this.#byId] = [version, head, new Map(rows.map((row) => [row.id, row]))];
      this.ids = [...this.#byId.keys()];
    } else {
      const { base, version, changes } = update.patch;
      if (base !== this.#version) return false;
      this.#version = version;
      this.#change(changes);
    }
    this.#rows = null;
    this.notify();
    return true;
  };

  #change(changes: Change<Head, Row, Delta>[]): void {
    let copy: string[] | undefined;
    const order = (): string[] => (copy ??= [...this.ids]);
    for (const change of changes) {
      switch (change.op) {
        case "head":
          this.head = change.head;
          break;
        case "set":
          this.#byId.set(change.row.id, change.row);
          break;
        case "append": {
          const row = this.#byId.get(change.id);
          if (row) this.#byId.set(row.id, this.#append(row, change.delta));
          break;
        }
        case "insert":
          for (const row of change.rows) this.#byId.set(row.id, row);
          order().splice(change.at, 0, ...change.rows.map((row) => row.id));
          break;
        case "remove":
          for (const id of order().splice(change.at, change.count)) this.#byId.delete(id);
          break;
        case "move":
          order().splice(change.to, 0, ...order().splice(change.from, 1));
          break;
      }
    }
    this.ids = copy ?? this.ids;
  }
}
