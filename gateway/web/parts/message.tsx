import type { ReactNode } from 'react';
import type { MessageView, Span } from '../../live/protocol.ts';
import { formatTime } from '../words/formats.ts';
import { words } from '../words/words.ts';

/** What a search knows of a message, and the wall does not. */
export interface FoundMessage extends MessageView {
  readonly corrected: boolean;
  readonly removedAt: string | null;
  /** The path of its archived page. */
  readonly original: string | null;
}

function Marked({ text, spans }: { text: string; spans: readonly Span[] }) {
  const pieces: ReactNode[] = [];
  let done = 0;
  for (const { start, end } of spans.toSorted((a, b) => a.start - b.start)) {
    if (end <= done) continue;
    pieces.push(text.slice(done, start), <mark key={end}>{text.slice(Math.max(done, start), end)}</mark>);
    done = end;
  }
  return [...pieces, text.slice(done)];
}

/** A message's words, with what matched marked. Where only the text matched, `brief` leaves the title out. */
export function MessageText({ message, brief }: { message: MessageView; brief?: boolean }) {
  const { title, text, titleSpans, textSpans } = message;
  const titled = title && !(brief && textSpans.length > 0 && titleSpans.length === 0);
  return (
    <p className="message-text" lang="zh">
      {titled && (
        <b>
          <Marked text={title} spans={titleSpans} />
        </b>
      )}
      {title || text ? <Marked text={text} spans={textSpans} /> : <i>{words.noText}</i>}
    </p>
  );
}

/** Collected addresses can be anything, `javascript:` included. */
export function OriginalLink({ url }: { url: string | null }) {
  if (!url || !/^https?:\/\//i.test(url)) return null;
  return (
    <a className="original" href={url} target="_blank" rel="noreferrer">
      {words.original} ↗
    </a>
  );
}

/** Who wrote it, where and when, after any tags given as children. */
export function MessageFacts({
  message,
  children,
}: {
  message: MessageView & Partial<FoundMessage>;
  children?: ReactNode;
}) {
  const { source, board, author, url, time, verdict, corrected, removedAt, original } = message;
  return (
    <div className="message-facts">
      {children}
      {verdict === 'BAD' && (
        <span className="tag bad" title={words.badMeaning}>
          {words.bad}
        </span>
      )}
      {corrected && (
        <span className="tag" title={words.correctedMeaning}>
          {words.corrected}
        </span>
      )}
      {removedAt && (
        <span className="tag removed" title={words.removedMeaning(formatTime(removedAt))}>
          {words.removed}
        </span>
      )}
      <span className="whence">{[source, board, author].filter(Boolean).join(' · ')}</span>
      {original && (
        <a className="original" href={original} target="_blank" rel="noreferrer" title={words.archivedMeaning}>
          {words.archived} ↗
        </a>
      )}
      <OriginalLink url={url} />
      <time dateTime={time}>{formatTime(time)}</time>
    </div>
  );
}

export function SentimentTag({ message: { sentiment } }: { message: MessageView }) {
  return <span className={`tag ${sentiment}`}>{words.sentiments[sentiment]}</span>;
}
