import { fileLimits } from '../limits.ts';
import { type Entry, type Format, type Problem, unreadable } from './format.ts';
import { ASIDE, jsonEntry } from './json-entry.ts';
import { OVERLONG, textOf } from './lines.ts';

/** The names under which exports and APIs wrap their list, as in `{"total": 2, "items": […]}`. */
const LIST_NAME = /"(?:data|items|list|rows|records|results?|messages|posts|replies|comments|statuses|weibo)"\s*:\s*$/i;
const TEXT_NAME = /"(?:text|content|正文|内容)"\s*:/i;
const LONGEST_WRAPPING = 64 * 1024;
const DEEPEST_LIST = 3;

/** A list of objects, bare or wrapped, or objects that each take several lines. */
export const json: Format = {
  recognises({ extension, headText }) {
    const start = headText.replace(ASIDE, '').trimStart();
    if (/^\[\s*[{\]]|^\{[ \t]*[\r\n]/.test(start)) return true;
    const isOnePerLine = ['.jsonl', '.ndjson'].includes(extension) || /\}[ \t]*[\r\n]+\{/.test(start);
    return !isOnePerLine && (extension === '.json' || /^\{\s*"/.test(start));
  },

  async *read(input) {
    if (input.head.length === 0) throw unreadable('it is empty');
    const splitter = new Splitter();
    for await (const text of textOf(input)) yield splitter.split(text);
    yield splitter.split('\n');
    if (splitter.isUnfinished) {
      throw unreadable(`the JSON from line ${splitter.startLine} on is never closed, so it is cut short or damaged`);
    }
  },
};

/** Finds where each object starts and ends, so that each is parsed alone and a bad one costs only itself. */
class Splitter {
  startLine = 1;
  #line = 1;
  #depth = 0;
  /** The depth at which values are messages: 0 outside a list. */
  #listDepth = 0;
  /** Whether the outermost object has proved to be wrapping. */
  #wrapped = false;
  #within: 'nothing' | 'value' | 'string' | 'escape' | 'word' | 'aside' = 'nothing';
  /** The current value, as far as earlier chunks held it. */
  #held = '';

  get isUnfinished(): boolean {
    return this.#depth > 0;
  }

  split(text: string): (Entry | Problem)[] {
    const found: (Entry | Problem)[] = [];
    let from = 0;
    const valueUpTo = (end: number): string => {
      const isOverlong = this.#held === OVERLONG || this.#held.length + end - from > fileLimits.rowCharacters;
      return isOverlong ? OVERLONG : this.#held + text.slice(from, end);
    };
    const begin = (at: number, within: 'value' | 'word' | 'aside' | 'nothing'): void => {
      [this.#within, this.#held, this.startLine, from] = [within, '', this.#line, at];
    };
    for (let at = 0; at < text.length; at++) {
      const character = text[at] as string;
      if (character === '\n') this.#line++;
      switch (this.#within) {
        case 'string':
          // No JSON string spans lines, so a missing quote upsets one line only.
          if (character === '"' || character === '\n') this.#within = 'value';
          else if (character === '\\') this.#within = 'escape';
          break;
        case 'escape':
          this.#within = 'string';
          break;
        case 'aside':
          if (character === '\n') this.#within = 'nothing';
          break;
        case 'value':
          if (character === '"') this.#within = 'string';
          else if (character === '[' && this.#opensList(() => valueUpTo(at))) begin(at, 'nothing');
          else if (character === '[' || character === '{') this.#depth++;
          else if ((character === ']' || character === '}') && --this.#depth === this.#listDepth) {
            const value = valueUpTo(at + 1);
            if (this.#depth > 0 || !this.#wrapped) found.push(jsonEntry(value, this.startLine));
            else if (TEXT_NAME.test(value))
              found.push({ line: this.#line, reason: 'text outside the list was not read' });
            this.#wrapped &&= this.#depth > 0;
            this.#within = 'nothing';
          }
          break;
        case 'word':
          if (!',]\n'.includes(character)) break;
          found.push(jsonEntry(valueUpTo(at), this.startLine));
          this.#within = 'nothing';
          if (character === ']') begin(at, this.#closeList());
          break;
        case 'nothing':
          if (character === '[' && this.#depth === 0) this.#listDepth = ++this.#depth;
          else if (character === ']') begin(at, this.#closeList());
          else if (character === '{' || character === '[') {
            begin(at, 'value');
            this.#depth++;
          } else if ('/#`'.includes(character)) this.#within = 'aside';
          else if (!/[\s,]/.test(character)) begin(at, 'word');
      }
    }
    if (this.#within !== 'nothing') this.#held = valueUpTo(text.length);
    return found;
  }

  #opensList(valueSoFar: () => string): boolean {
    if (this.#listDepth > 0 || this.#depth > DEEPEST_LIST || this.#held.length > LONGEST_WRAPPING) return false;
    const before = valueSoFar();
    if (!LIST_NAME.test(before.slice(-100)) || TEXT_NAME.test(before)) return false;
    this.#wrapped = true;
    this.#listDepth = ++this.#depth;
    return true;
  }

  /** Returns what follows the list: the rest of its wrapping, if it has one. */
  #closeList(): 'value' | 'nothing' {
    this.#depth = Math.max(0, this.#depth - 1);
    this.#listDepth = 0;
    return this.#depth > 0 ? 'value' : 'nothing';
  }
}
