import type { ReactNode } from 'react';

export function Panel(props: { name: string; title: string; note?: ReactNode; children: ReactNode }) {
  return (
    <section className={`panel ${props.name}`} aria-label={props.title}>
      <header>
        <h2>{props.title}</h2>
        <span>{props.note}</span>
      </header>
      {props.children}
    </section>
  );
}
