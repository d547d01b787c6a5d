// Prints the hottest stories of a file of messages, to be read: node bench/quality/top-ten.ts FILE [YYYY-MM] [COUNT]
import { readRows } from './data.ts';
import { type Row, recordsOf, replay } from './replay.ts';

const [file = '', month = '', count = '10'] = process.argv.slice(2);
const rows = readRows<Row>(file).filter(({ time }) => time.startsWith(month));

function timed<T>(step: string, run: () => T): T {
  const before = process.cpuUsage();
  const result = run();
  const { user, system } = process.cpuUsage(before);
  console.log(`${step}: ${((user + system) / rows.length).toFixed(0)} µs of CPU a message`);
  return result;
}

const records = timed('Words and digests', () => recordsOf(rows));
const found = timed('Hotspots', () => replay(records));
console.log(`${found.length} hotspots in ${rows.length} messages`);
for (const { peakHeat, messages, firstSeenAt, title, keywords } of found.slice(0, Number(count))) {
  const day = new Date(firstSeenAt).toISOString().slice(0, 10);
  console.log(
    `${peakHeat.toFixed(0).padStart(5)} ${String(messages.length).padStart(5)} ${day} ${title} [${keywords.join(' ')}]`,
  );
}
