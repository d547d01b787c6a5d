import type { Source } from '../../../topics/source.ts';
import { sourceSettings, toSource } from '../../settings/source-settings.ts';

/** A source for an address from collected text, which the transport keeps off private networks. */
export function foundSource(given: object, { zone, links }: { zone: string; links: { proxy?: string } }): Source {
  return { ...toSource(sourceSettings.parse({ ...given, proxy: links.proxy }), zone), found: true };
}
