import { useState } from 'react';
import { excerpt } from '../../live/excerpt.ts';
import { explain, useAnswer } from '../api.ts';
import { Header } from '../parts/header.tsx';
import { Empty } from '../parts/hint.tsx';
import { type FoundMessage, MessageFacts, MessageText, SentimentTag } from '../parts/message.tsx';
import { words } from '../words/words.ts';

const PAGE_SIZE = 20;
const EXCERPT_LENGTH = 280;
const examples = ['食堂 AND (涨价 OR 卫生) NOT 招聘', '"图书馆"', '宿舍 NEAR/10 空调', 'sentiment:negative level:post'];

// The address holds the whole state, so a search can be bookmarked and the back button works.
const parameters = new URLSearchParams(location.search);
const query = parameters.get('q') ?? '';
const page = Math.max(1, Number.parseInt(parameters.get('page') ?? '', 10) || 1);

const linkTo = (q: string, to = 1) => `/search?${new URLSearchParams({ q, ...(to > 1 && { page: String(to) }) })}`;

function Result({ message }: { message: FoundMessage }) {
  const [whole, setWhole] = useState(message.text.length <= EXCERPT_LENGTH);
  const { text, spans } = excerpt(message.text, message.textSpans, EXCERPT_LENGTH, EXCERPT_LENGTH / 2);
  return (
    <li className="message">
      <MessageFacts message={message}>
        <SentimentTag message={message} />
        <span className="tag">{words.levels[message.level]}</span>
      </MessageFacts>
      <MessageText message={whole ? message : { ...message, text, textSpans: spans }} />
      {!whole && (
        <button type="button" className="unfold" onClick={() => setWhole(true)}>
          {words.showWhole}
        </button>
      )}
    </li>
  );
}

function Results() {
  const request = { q: query, limit: String(PAGE_SIZE), offset: String((page - 1) * PAGE_SIZE) };
  const answer = useAnswer<{ total: number; items: FoundMessage[] }>(`messages?${new URLSearchParams(request)}`);
  if (!answer) return <Empty hint={words.searching} />;
  if (answer.error) {
    return (
      <p className="problem" role="alert">
        {explain(answer.error)}
      </p>
    );
  }
  const { total, items } = answer.value;
  if (total === 0 && query) return <Empty title={words.nothingFound} hint={words.nothingFoundHint} />;
  if (total === 0) return <Empty title={words.noMessages} hint={words.noMessagesHint} />;

  const pages = Math.ceil(total / PAGE_SIZE);
  return (
    <>
      <h2>{words.messageCount(total)}</h2>
      <ol className="panel results">
        {items.map((message) => (
          <Result key={JSON.stringify([message.source, message.id])} message={message} />
        ))}
      </ol>
      <nav className="paging" aria-label={words.pages}>
        <a href={page > 1 ? linkTo(query, Math.min(page - 1, pages)) : undefined}>{words.newer}</a>
        <span>{words.pageOf(page, pages)}</span>
        <a href={page < pages ? linkTo(query, page + 1) : undefined}>{words.older}</a>
      </nav>
    </>
  );
}

export function SearchPage() {
  return (
    <div className="console">
      <title>{`${query || words.search} · ${words.product}`}</title>
      <Header />
      <main className="search">
        <form role="search" action="/search">
          <input
            type="search"
            name="q"
            defaultValue={query}
            aria-label={words.query}
            placeholder={words.queryPlaceholder}
          />
          <button type="submit" className="primary">
            {words.search}
          </button>
        </form>
        <p className="examples">
          {words.examples}
          {examples.map((example) => (
            <a key={example} href={linkTo(example)}>
              <code>{example}</code>
            </a>
          ))}
        </p>
        <Results />
      </main>
    </div>
  );
}
