import type { Page } from '../../fetching/page.ts';
import { blocks, isSeen, type Node } from '../plain-text.ts';
import { isHeadline } from './links.ts';

/** A line of a page as a reader sees it. */
export interface Line {
  readonly text: string;
  /** How many of its characters are in links. */
  readonly linked: number;
  /** Whether one of those links is a headline. */
  readonly headlined: boolean;
  /** The tag, classes and id of the block that it is in. */
  readonly label: string;
  /** How many of the blocks around it are named as furniture. */
  readonly furnished: number;
}

/** A page's lines, and the run of them that holds its running text. */
export interface Layout {
  readonly lines: Line[];
  readonly from: number;
  readonly to: number;
  /** That of the block that holds the run. */
  readonly furnished: number;
}

const controls = /^(head|title|button|select|textarea|iframe|svg|video|audio|object)$/;
const furniture =
  /comment|footer|copyright|sidebar|recommend|relat(ed|ive)|breadcrumb|share|disclaimer|statement|qr_?code|(?<![a-z])(nav|aside|menu|foot|ads?|tags|login|modal|popup)(?![a-z])/;
const punctuation = /[，。！？；…]|[,.!?;](\s|$)/;

// Of blocks with the same text the innermost wins, and one around it must add more text than clutter.
const KEPT_BY_PARENT = 0.9;
const KEPT_BY_FURNITURE = 0.2;
const COST_OF_A_LINKED_CHARACTER = 0.5;
const COST_OF_A_FURNISHED_LINE = 3;

export const isLink = ({ text, linked }: Line): boolean => linked > text.length * 0.6;

/** How many characters of sentences a line has. */
export function proseIn(line: Line): number {
  const isProse =
    !isLink(line) && !/^h[1-3] /.test(line.label) && (line.text.length > 80 || punctuation.test(line.text));
  return isProse ? line.text.length - line.linked : 0;
}

/** Finds, in one walk, the block with the most sentences and the fewest links. */
export function layOut({ $ }: Page): Layout {
  const lines: Line[] = [];
  let best = { worth: 0, from: 0, to: 0, furnished: 0 };
  let words = '';
  let linked = 0;
  let headlined = false;

  /** Ends the line, and gives its worth. */
  function endLine(label: string, furnished: number): number {
    const line = { text: words.replace(/\s+/g, ' ').trim(), linked, headlined, label, furnished };
    words = '';
    linked = 0;
    headlined = false;
    if (!line.text) return 0;
    lines.push(line);
    return proseIn(line) || -line.linked * COST_OF_A_LINKED_CHARACTER;
  }

  function walk(node: Node, label: string, furnished: number, inLink: boolean): number {
    if (node.nodeType === 3) {
      words += node.data;
      const inside = inLink ? node.data.replace(/\s+/g, ' ').trim() : '';
      linked += inside.length;
      headlined ||= isHeadline(inside);
    }
    if (!('attribs' in node) || !isSeen(node) || controls.test(node.name) || 'hidden' in node.attribs) return 0;
    const { name, attribs, children } = node;
    const within = (ownLabel: string, level: number) =>
      children.reduce(
        (sum, child) => sum + walk(child, ownLabel, level, inLink || (name === 'a' && 'href' in attribs)),
        0,
      );
    if (name === 'td' || name === 'th') words += ' ';
    if (!blocks.test(name)) return within(label, furnished);

    const before = endLine(label, furnished);
    const from = lines.length;
    const ownLabel = `${name} ${attribs.class ?? ''} ${attribs.id ?? ''}`.slice(0, 200).toLowerCase();
    const level = furnished + Number(furniture.test(ownLabel));
    const sum = within(ownLabel, level) + endLine(ownLabel, level);
    const worth = sum * KEPT_BY_FURNITURE ** level;
    if (name !== 'p' && worth > best.worth) best = { worth, from, to: lines.length, furnished: level };
    if (level > furnished) return before + Math.min(sum, 0) - (lines.length - from) * COST_OF_A_FURNISHED_LINE;
    return before + sum * (lines.length - from > 1 ? KEPT_BY_PARENT : 1);
  }

  const loose =
    $.root()
      .contents()
      .toArray()
      .reduce((sum, node) => sum + walk(node, '', 0, false), 0) + endLine('', 0);
  return loose * KEPT_BY_PARENT > best.worth ? { lines, from: 0, to: lines.length, furnished: 0 } : { lines, ...best };
}
