import { Connection } from '../../connection.ts';
import { searchLimits } from '../budget.ts';
import type { SearchIndex } from '../contract.ts';
import { addressOf } from './address.ts';
import { count, extent } from './counter.ts';
import { find, walk } from './finder.ts';
import { choices, getAll, isFilled, under } from './reader.ts';
import { erase, forget, save } from './saver.ts';
import { connect } from './server.ts';

/** An index on OpenSearch or Elasticsearch. It connects at first use, so a server that is down stops no start. */
export function openServerIndex(url: string, limits = searchLimits): SearchIndex {
  const connection = Connection.toServer('The search server', url, () => connect(addressOf(url)!));
  return {
    save: (messages) => connection.use((server) => save(server, messages)),
    find: (request) => connection.use((server) => find(server, limits, request)),
    walk: (request) => connection.use((server) => walk(server, limits, request)),
    count: (requests) => connection.use((server) => Promise.all(requests.map((each) => count(server, limits, each)))),
    extent: (slice) => connection.use((server) => extent(server, limits, slice)),
    erase: (identities) => connection.use((server) => erase(server, identities)),
    forget: (versions) => connection.use((server) => forget(server, versions)),
    // A server drops what was overwritten as it merges its segments.
    sweep: async () => {},
    get: async ({ source, id }) => (await connection.use((server) => getAll(server, source, [id])))[0] ?? null,
    getAll: (source, ids) => connection.use((server) => getAll(server, source, ids)),
    under: (source, ids, limit) => connection.use((server) => under(server, source, ids, limit)),
    choices: (source) => connection.use((server) => choices(server, source)),
    isFilled: () => connection.use(isFilled),
    markFilled: () => connection.use((server) => server.ask('PUT', '_mapping', { _meta: { filled: true } })),
    close: () => connection.close(),
  };
}
