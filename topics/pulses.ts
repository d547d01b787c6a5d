import { instant, record } from './avro.ts';
import { defineTopic } from './topic.ts';

const pulse = record('Pulse', 'A process with the intake role says what time it is.', {
  time: [instant, "By its host's clock."],
});

export const pulses = defineTopic({
  name: 'pulses',
  doc: "Each intake process's clock, once a second. One task makes the ticks of a cluster from them.",
  audience: 'internal',
  keyedBy: 'nothing',
  retention: { days: 1 },
  singlePartition: true,
  stampedByBroker: true,
  records: [pulse],
  key: () => '',
});
