import type { Cheerio, CheerioAPI } from 'cheerio/slim';

export type Selection = ReturnType<ReturnType<CheerioAPI['root']>['find']>;
export type Node = Parameters<CheerioAPI['contains']>[0];

export const blocks =
  /^(br|p|div|li|tr|h[1-6]|blockquote|pre|hr|dd|dt|section|article|main|header|footer|nav|aside|figure|ul|ol|table)$/;
const unseen = /^(script|style|template|noscript)$/;
const hidden = /display\s*:\s*none/i;

export function isSeen({ name, attribs }: { name: string; attribs: Record<string, string> }): boolean {
  return !unseen.test(name) && !hidden.test(attribs.style ?? '');
}

function holdsTags(node: Node): boolean {
  return 'children' in node && node.children.some((child) => 'attribs' in child && child.name !== 'br');
}

/** The words that a reader sees, with line breaks kept. Links that a site shortens with an ellipsis are given whole. */
export function plainText(selection: Cheerio<Node>, leaveOut?: string): string {
  // Most messages hold no tag but line breaks, and then compiling a selector would cost more than all the rest.
  const skipped = new Set<Node>(leaveOut && selection.toArray().some(holdsTags) ? selection.find(leaveOut) : []);
  const parts: string[] = [];
  const pending: (Node | string)[] = selection.toArray().reverse();
  for (let node = pending.pop(); node !== undefined; node = pending.pop()) {
    if (typeof node === 'string') parts.push(node);
    else if (node.nodeType === 3) parts.push(node.data.replace(/[ \t\r\n\u00a0]+/g, ' '));
    else if (node.nodeType === 9) for (const child of node.children.toReversed()) pending.push(child);
    else if ('attribs' in node && !skipped.has(node) && isSeen(node)) {
      const [label] = node.children;
      const { href } = node.attribs;
      const shortened = href && label?.nodeType === 3 && /^(https?:\/\/|www\.).*(\.\.\.|…)/.test(label.data);
      const edge = blocks.test(node.name) ? '\n' : node.name === 'td' ? ' ' : '';
      parts.push(edge);
      pending.push(edge);
      for (const child of shortened ? [href] : node.children.toReversed()) pending.push(child);
    }
  }
  const lines = parts.join('').split('\n');
  return lines
    .map((line) => line.replace(/ +/g, ' ').trim())
    .filter(Boolean)
    .join('\n');
}
