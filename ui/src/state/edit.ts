import type { Edit, Node, Revision } from "../platform";

/** The nodes after an edit. Those that it keeps are the same objects. */
export function applyEdit(nodes: Node[], { keep, next, add }: Edit): Node[] {
  const revised = nodes[keep];
  return nodes.slice(0, keep).concat(next && revised !== undefined ? [revise(revised, next)] : [], add);
}

function revise(node: Node, revision: Revision): Node {
  if ("text" in revision)
    return typeof node === "string" ? node.slice(0, revision.keep) + revision.text : node;
  return typeof node === "string" ? node : { tag: node.tag, children: applyEdit(node.children, revision) };
}
