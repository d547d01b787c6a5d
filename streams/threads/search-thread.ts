import { join } from 'node:path';
import type { Search } from '../services.ts';
import { openSearchIndex } from '../stores/search/search-index.ts';
import { serve } from './thread.ts';

/** Answers searches, which may take a while, apart from pushes, which may not. */
export async function openSearch(data: string): Promise<Search & { close(): Promise<void> }> {
  const index = openSearchIndex(join(data, 'search.db'));
  return { find: async (request) => index.find(request), close: async () => index.close() };
}

serve(openSearch);
