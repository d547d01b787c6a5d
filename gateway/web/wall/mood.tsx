import type { Tally } from '../../live/protocol.ts';
import { formatShare } from '../words/formats.ts';
import { locale, words } from '../words/words.ts';
import { Panel } from './panel.tsx';

/** Volume and sentiment in the window. */
export function Mood({ tally }: { tally: Tally | null }) {
  const { count = 0, positive = 0, negative = 0 } = tally ?? {};
  const shares = [
    ['positive', positive],
    ['neutral', count - positive - negative],
    ['negative', negative],
  ] as const;
  return (
    <Panel name="mood" title={words.window}>
      <p className="volume">
        <b>{count.toLocaleString(locale)}</b> {words.volume}
      </p>
      <div className="share-bar">
        {shares.map(([tone, part]) => part > 0 && <span key={tone} className={tone} style={{ flexGrow: part }} />)}
      </div>
      <dl className="shares">
        {shares.map(([tone, part]) => (
          <div key={tone} className={tone}>
            <dt>{words.sentiments[tone]}</dt>
            <dd>{formatShare(part, count)}</dd>
          </div>
        ))}
      </dl>
    </Panel>
  );
}
