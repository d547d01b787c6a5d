export function parameter(address: string, name: string): string | null {
  return new URL(address).searchParams.get(name);
}

/** Sets parameters, and drops those that are null. The others keep their bytes, which may be GBK. */
export function withParameters(address: string, changes: Record<string, string | number | null>): string {
  const url = new URL(address);
  const kept = url.search
    .slice(1)
    .split('&')
    .filter((pair) => pair && !Object.hasOwn(changes, pair.split('=')[0] ?? ''));
  const set = Object.entries(changes).flatMap(([name, value]) =>
    value === null ? [] : `${name}=${encodeURIComponent(value)}`,
  );
  url.search = [...kept, ...set].join('&');
  return url.href;
}
