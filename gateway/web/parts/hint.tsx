/** A sentence of our own, with what is between backticks set as code. */
export function Hint({ children }: { children: string }) {
  return (
    <p className="hint">
      {children.split('`').map((piece, at) => (at % 2 ? <code key={piece}>{piece}</code> : piece))}
    </p>
  );
}

export function Empty({ title, hint }: { title?: string; hint?: string }) {
  return (
    <div className="empty">
      {title && <strong>{title}</strong>}
      {hint && <Hint>{hint}</Hint>}
    </div>
  );
}
