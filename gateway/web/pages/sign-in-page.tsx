import { type SubmitEvent, useState } from 'react';
import { call, explain } from '../api.ts';
import { Brand } from '../parts/header.tsx';
import { Hint } from '../parts/hint.tsx';
import { words } from '../words/words.ts';

const parameters = new URLSearchParams(location.search);

/** Anyone can write a link to this page, so `next` is followed only within this site. */
function destination(): string {
  const next = parameters.get('next') ?? '';
  return location.origin + (next.startsWith('/') ? next : '/');
}

export function SignInPage() {
  const [problem, setProblem] = useState(parameters.has('link') ? words.linkUsed : '');
  const [busy, setBusy] = useState(false);
  const submit = async (event: SubmitEvent<HTMLFormElement>) => {
    event.preventDefault();
    setBusy(true);
    const { error } = await call('POST', 'session', Object.fromEntries(new FormData(event.currentTarget)));
    if (!error) return location.replace(destination());
    setProblem(explain(error));
    setBusy(false);
  };

  return (
    <main className="sign-in">
      <title>{`${words.signIn} · ${words.product}`}</title>
      <Brand />
      <form className="panel" onSubmit={(event) => void submit(event)}>
        {problem && (
          <p className="problem" role="alert">
            {problem}
          </p>
        )}
        <label>
          {words.name}
          <input name="name" autoComplete="username" autoCapitalize="none" required autoFocus />
        </label>
        <label>
          {words.password}
          <input name="password" type="password" autoComplete="current-password" required />
        </label>
        <button type="submit" className="primary" disabled={busy}>
          {words.signIn}
        </button>
      </form>
      <Hint>{words.signInHint}</Hint>
    </main>
  );
}
