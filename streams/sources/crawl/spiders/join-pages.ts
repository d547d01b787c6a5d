import { fieldLimits } from '../../limits.ts';
import type { Writing } from '../engines/engine.ts';
import { unreadable } from '../engines/walls.ts';
import { readArticle } from '../engines/web/article.ts';
import { sequelOf } from '../engines/web/sequel.ts';
import { shown } from '../fetching/addresses.ts';
import { mayPass, Trouble } from '../trouble.ts';
import { read, type Visit } from './visit.ts';

const MOST_PAGES = 30;

/** An article that starts at `first` and goes on at `sequel`, with the text of all its pages. */
export async function joinPages(visit: Visit, article: Writing, first: string, sequel: string): Promise<Writing> {
  const lines = article.text.split('\n');
  let next: string | undefined = sequel;
  try {
    for (let number = 2; next; number++) {
      if (number > MOST_PAGES) throw new Trouble('changed', `${shown(first)} has more than ${MOST_PAGES} pages.`);
      const page = await visit.get(next);
      const part = read('article', () => readArticle(page, visit.reading));
      if (!part) throw unreadable(page, 'an article');
      // Sites repeat an introduction on every page, and some "next" pages differ only in their comments.
      const known = new Set(lines);
      const fresh = part.text.split('\n').filter((line) => !known.has(line));
      if (fresh.length === 0) break;
      for (const line of fresh) lines.push(line);
      next = sequelOf(page, first, number);
    }
  } catch (error) {
    // Half an article would pass for an edit, so one that may yet be whole is tried again.
    if (!(error instanceof Trouble) || mayPass(error.problem)) throw error;
    visit.leaveOut(`Part of an article was left out: ${error.message}`);
  }
  return { ...article, text: lines.join('\n').slice(0, fieldLimits.text) };
}
