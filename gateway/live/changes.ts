import type { Change, Keyed, ListChange, WallView } from './protocol.ts';

function listChange<T extends Keyed>(before: readonly T[], after: readonly T[]): ListChange<T> {
  return after.map((item) => (before.includes(item) ? item.key : item));
}

function changedList<T extends Keyed>(before: readonly T[], change: ListChange<T> | undefined): readonly T[] {
  if (!change) return before;
  return change.flatMap((item) => (typeof item === 'string' ? before.filter(({ key }) => key === item) : item));
}

/** Views are never altered, only replaced, so identity tells what changed. Null if nothing did. */
export function changeBetween(before: WallView, after: WallView, number: number): Change | null {
  const changed = Object.entries(after).filter(([part, value]) => value !== before[part as keyof WallView]);
  if (changed.length === 0) return null;
  return {
    number,
    ...Object.fromEntries(changed),
    ...(before.messages !== after.messages && { messages: listChange(before.messages, after.messages) }),
    ...(before.alerts !== after.alerts && { alerts: listChange(before.alerts, after.alerts) }),
  };
}

export function applyChange(view: WallView, { number: _number, messages, alerts, ...parts }: Change): WallView {
  return {
    ...view,
    ...parts,
    messages: changedList(view.messages, messages),
    alerts: changedList(view.alerts, alerts),
  };
}
