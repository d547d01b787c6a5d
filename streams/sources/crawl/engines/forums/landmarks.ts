import type { CheerioAPI } from 'cheerio/slim';
import type { Selection } from '../plain-text.ts';

type Element = Selection[number];
type Node = Element['children'][number];

const isElement = (node: Node): node is Element => (node.type as string) === 'tag';

/** A page's elements by id and by class, found in one walk. Each selector would walk all that is under it again. */
export class Landmarks {
  readonly #$: CheerioAPI;
  readonly #ids = new Map<string, Element>();
  readonly #classed: Element[] = [];

  constructor($: CheerioAPI) {
    this.#$ = $;
    this.#note($.root()[0]?.children ?? []);
  }

  id(id: string): Selection {
    const element = this.#ids.get(id);
    return this.#$(element ? [element] : []);
  }

  /** The ids that match, in the order of the page. */
  ids(pattern: RegExp): string[] {
    return [...this.#ids.keys()].filter((id) => pattern.test(id));
  }

  classed(name: string): Selection {
    const has = ({ attribs: { class: names = '' } }: Element) =>
      names.includes(name) && names.split(/\s+/).includes(name);
    return this.#$(this.#classed.filter(has));
  }

  #note(nodes: Node[]): void {
    for (const node of nodes) {
      if (!isElement(node)) continue;
      const { id, class: names } = node.attribs;
      if (id) this.#ids.getOrInsert(id, node);
      if (names) this.#classed.push(node);
      this.#note(node.children);
    }
  }
}
