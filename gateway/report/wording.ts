import type { Citation } from '../../processors/story/citation.ts';
import { html, type Markup } from './html.ts';

/** Writes a time in the report's zone. */
export type When = (time: number) => string;

export const figure = (count: number): string => Math.round(count).toLocaleString('en');

/** Whose a message is, with a link to it if that is a web address. */
export function byline({ author, source, board, time, url }: Citation, when: When): Markup {
  const link = /^https?:\/\//i.test(url ?? '') && html` · <a href="${url}" rel="noreferrer">原文</a>`;
  return html`${[author, source, board, when(time)].filter(Boolean).join(' · ')}${link}`;
}
