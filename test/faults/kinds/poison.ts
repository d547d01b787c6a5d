import { catalogue } from '../../../topics/catalogue.ts';
import { pick } from '../site/load.ts';
import { waitUntil } from '../site/wait.ts';
import type { Fault } from './fault.ts';

const TOPICS = [
  'inbound',
  'observations',
  'digests',
  'desk',
  'signals',
  'messages',
  'alerts',
  'hotspots',
  'control',
  'pulses',
];
const POISONS = [
  Buffer.from('{"text": '),
  Buffer.from('{"text": {"not": "text"}}'),
  Buffer.from([0xff, 0xfe, 0x00]),
  // Framed as Avro, with a schema that there has never been.
  Buffer.from([0, 0, 0, 0, 1, 2, 3]),
  Buffer.alloc(0),
];

/** One record in each topic. The verifier expects one dead letter from each stage that reads it. */
export const poison: Fault = async ({ site, random }) => {
  for (const topic of catalogue.filter(({ name }) => TOPICS.includes(name))) {
    const key = `poison-${site.poisons.size}`;
    const partition = Math.floor(random() * site.log.partitions(topic));
    site.poisons.set(key, topic.name);
    const records = [{ partition, key, value: pick(POISONS, random) }];
    await waitUntil('the log takes a record', () =>
      site.outsider.write(topic, records).then(
        () => true,
        () => false,
      ),
    );
  }
  await site.recovers();
};
