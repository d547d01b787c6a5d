import { createRequire } from 'node:module';
import type * as Client from '@prometheus-io/client';

// The library's index also loads its cluster support and default collectors, on every thread at every start.
const part = (name: string) => createRequire(import.meta.url)(`@prometheus-io/client/lib/${name}.js`);

export const Counter: typeof Client.Counter = part('counter');
export const Gauge: typeof Client.Gauge = part('gauge');
export const Histogram: typeof Client.Histogram = part('histogram');
export const Registry: typeof Client.Registry = part('registry');
export type Registry = Client.Registry;

/** This thread's own. */
export const register: Registry = part('registry').globalRegistry;
