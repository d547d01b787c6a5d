import { Mistake } from '../../processors/mistake.ts';
import { previewOf } from '../../streams/sources/crawl/preview.ts';
import { levels } from '../../topics/message-fields.ts';
import type { Sighting } from '../../topics/observations.ts';
import { inZone } from './json-lines.ts';
import { say } from './terminal.ts';
import { type SourceOptions, typedSource } from './typed-source.ts';

const SHOWN_OF_A_LEVEL = 3;
const SHOWN_CHARACTERS = 120;

export async function preview(url: string, options: SourceOptions): Promise<void> {
  const { source, settings } = typedSource(url, options);
  const { engine, listed, messages, problems } = await previewOf(source, settings.chromium);
  if (engine) {
    const byLevel = levels.map((level) => messages.filter((message) => message.level === level));
    const counts = levels.map((level, index) => `${level} ${byLevel[index]?.length}`);
    const lines = [
      `Source   ${source.name}`,
      `Engine   ${engine}`,
      ...(listed > 0 ? [`Listed   ${listed}`] : []),
      `Sampled  ${counts.join(', ')}`,
      ...byLevel
        .flatMap((some) => some.slice(0, SHOWN_OF_A_LEVEL))
        .flatMap((message) => described(message, source.zone)),
    ];
    // A site's words must not drive the terminal.
    console.log(lines.map((line) => line.replace(/\p{Cc}+/gu, ' ')).join('\n'));
  }

  const fault = problems.find(({ state }) => state !== 'healthy');
  for (const reason of new Set(problems.map(({ reason }) => reason))) if (reason !== fault?.reason) say(reason);
  if (fault) throw new Mistake('source_unhealthy', `This source would be ${fault.state}. ${fault.reason}`);
  if (messages.length === 0) throw new Mistake('source_unhealthy', 'The pages that were sampled gave no message.');
}

function described({ level, time, author, title, text, url }: Sighting, zone: string): string[] {
  const words =
    text.length > SHOWN_CHARACTERS
      ? `${text.slice(0, SHOWN_CHARACTERS).toWellFormed()}… (${text.length} characters)`
      : text;
  const details = [title, words || '(no text)', url].flatMap((detail) => (detail ? `  ${detail}` : []));
  return [
    '',
    [level, time === null ? '(no time)' : inZone(time, zone), author ?? '(no author)'].join('  '),
    ...details,
  ];
}
