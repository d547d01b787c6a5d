import type { Message } from '../../topics/messages.ts';
import { type Citation, cite, earliestFirst } from './citation.ts';
import { foremost } from './foremost.ts';

const BRANCHES = 50;
const CARRIERS = 5;
/** A repost that owes this share of its reach to one answer only handed the story on. */
const GO_BETWEEN = 0.9;

/** What the tree needs of a message. */
export type Link = Citation & Pick<Message, 'thread' | 'parent' | 'reposts'> & { readonly opening: string };

export interface Branch {
  readonly message: Citation;
  readonly opening: string;
  /** The id of the message that it hangs from, in the same source. */
  readonly under: string | null;
  readonly depth: number;
  /** Messages directly under it. */
  readonly answers: number;
  /** Messages under it at any depth. */
  readonly reach: number;
  /** As its site counts them, collected or not. */
  readonly reposts: number | null;
}

export interface Tree {
  readonly size: number;
  readonly roots: number;
  readonly depth: number;
  /** Messages whose parent is not in the hotspot, or that closed a cycle. */
  readonly orphans: number;
  /** Those of most reach, each after the one that it hangs from. */
  readonly branches: Branch[];
  readonly carriers: Branch[];
}

interface Node {
  readonly link: Link;
  above: Node | undefined;
  /** The node from which a climb first passed this one. */
  climbedFrom: Node | undefined;
  depth: number;
  answers: number;
  reach: number;
  largestBranch: number;
}

/** Takes time in proportion to the messages, and does not recurse on them, whatever they claim to answer. */
export function treeOf(links: readonly Link[]): Tree {
  const nodes = links.map(
    (link): Node => ({
      link,
      above: undefined,
      climbedFrom: undefined,
      depth: 0,
      answers: 0,
      reach: 0,
      largestBranch: 0,
    }),
  );
  hang(nodes);
  const topDown = settle(nodes);
  for (const { above, reach } of topDown.toReversed()) {
    if (!above) continue;
    above.answers++;
    above.reach += reach + 1;
    above.largestBranch = Math.max(above.largestBranch, reach);
  }
  const carried = ({ reach, link }: Node): number => Math.max(reach, link.reposts ?? 0);
  const handedOn = (node: Node): boolean => node.depth > 0 && node.largestBranch + 1 >= GO_BETWEEN * carried(node);
  const most = (size: number, measure: (node: Node) => number): Node[] =>
    foremost(
      nodes.values().filter((node) => measure(node) > 0),
      size,
      (a, b) => measure(b) - measure(a) || earliestFirst(a.link, b.link),
    );
  // A message reaches more than any under it, so these come with all their ancestors.
  const shown = Map.groupBy(
    most(BRANCHES, ({ reach }) => reach),
    ({ above }) => above,
  );
  const outline = (above?: Node): Node[] => (shown.get(above) ?? []).flatMap((node) => [node, ...outline(node)]);
  return {
    size: nodes.length,
    roots: nodes.filter(({ above }) => !above).length,
    depth: nodes.reduce((deepest, { depth }) => Math.max(deepest, depth), 0),
    orphans: nodes.filter(({ link, above }) => answered(link) !== (above?.link.id ?? null)).length,
    branches: outline().map(branchOf),
    carriers: most(CARRIERS, (node) => (handedOn(node) ? 0 : carried(node))).map(branchOf),
  };
}

function answered({ id, parent, thread }: Link): string | null {
  return [parent, thread].find((other) => other !== null && other !== id) ?? null;
}

/** Each goes under what it answers or, if that is missing, under its thread's post. */
function hang(nodes: Node[]): void {
  for (const ofSource of Map.groupBy(nodes, ({ link }) => link.source).values()) {
    const byId = new Map<string | null, Node>(ofSource.map((node) => [node.link.id, node]));
    for (const node of ofSource) {
      const above = byId.get(answered(node.link)) ?? byId.get(node.link.thread);
      if (above !== node) node.above = above;
    }
  }
}

/** Cuts each cycle above its earliest message, sets depths, and returns the nodes with parents first. */
function settle(nodes: Node[]): Node[] {
  for (const start of nodes) {
    let node: Node | undefined = start;
    for (; node && !node.climbedFrom; node = node.above) node.climbedFrom = start;
    if (node?.climbedFrom !== start) continue;
    let earliest = node;
    for (let other = node.above as Node; other !== node; other = other.above as Node) {
      if (earliestFirst(other.link, earliest.link) < 0) earliest = other;
    }
    earliest.above = undefined;
  }
  const under = Map.groupBy(nodes, ({ above }) => above);
  const topDown = under.get(undefined) ?? [];
  for (const above of topDown) {
    for (const node of under.get(above) ?? []) {
      node.depth = above.depth + 1;
      topDown.push(node);
    }
  }
  return topDown;
}

function branchOf({ link, above, depth, answers, reach }: Node): Branch {
  const { opening, reposts } = link;
  return { message: cite(link), opening, under: above?.link.id ?? null, depth, answers, reach, reposts };
}
