import { loadSettings, settingsFrom } from '../../streams/settings/load-settings.ts';
import type { Settings } from '../../streams/settings/settings.ts';
import { snapshotOf } from '../../topics/control.ts';
import type { Source } from '../../topics/source.ts';

export interface SourceOptions {
  config?: string;
  depth?: string;
  pages?: string;
  order?: string;
  since?: string;
  engine?: string;
  zone?: string;
  fullText?: true;
  render?: true;
}

/**
 * The source that a command's URL and options describe, with settings that name none of a monitor's servers.
 * A configured source of that address or name gives it the rest, and one on the same host says how to read that host.
 */
export function typedSource(
  address: string,
  { config, ...options }: SourceOptions,
): { source: Source; settings: Settings } {
  const { control, zone, chromium } = loadSettings({ config });
  const { sources } = snapshotOf(control);
  const typedUrl = URL.parse(address);
  const same = sources.find(({ name, url }) => name === address || url === typedUrl?.href);
  const lender = same ?? sources.find(({ url }) => new URL(url).origin === typedUrl?.origin);

  const { depth, pages } = options;
  const given = { url: same?.url ?? address, ...options, depth: depth && Number(depth), pages: pages && Number(pages) };
  const settings = settingsFrom({ zone: lender?.zone ?? zone, chromium, sources: [given] }, ([, , key]) =>
    key === 'url' ? 'The URL' : `--${String(key)}`,
  );
  const typed = snapshotOf(settings.control).sources[0] as Source;
  const only = (source: Source, keys: string[]) =>
    Object.fromEntries(keys.map((key) => [key, source[key as keyof Source]]));
  const ofHost = ['selectors', 'headers', 'proxy', 'render', 'obeyRobots', 'delaySeconds', 'timeoutSeconds'];
  const lent = same ?? (lender && only(lender, ofHost));
  // A page read alone has a name of its own.
  const overrides = only(typed, [...Object.keys(options), ...(typed.depth === 0 ? ['name'] : [])]);
  return { source: { ...typed, ...lent, ...overrides }, settings };
}
