import { record, string } from './avro.ts';
import { defineTopic } from './topic.ts';

const claim = record('TurnClaim', 'A worker is about to send a request to a host.', {
  host: [string, 'The host and port.'],
  id: [string, 'How the worker knows its own claim.'],
});

export const turns = defineTopic({
  name: 'turns',
  doc: "Claims on each host's next request, which hold its rate across workers.",
  audience: 'internal',
  keyedBy: 'host',
  retention: { days: 1 },
  singlePartition: true,
  records: [claim],
  key: ({ host }) => host,
});
