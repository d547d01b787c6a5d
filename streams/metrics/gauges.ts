import { Gauge, type Registry } from './client.ts';

type Sample = [labels: Record<string, string>, value: number];

/** Adds a gauge to one scrape's registry. With no value it is left out. */
export function addGauge(registry: Registry, name: string, help: string, value: number | Sample[] | undefined): void {
  const samples: Sample[] = typeof value === 'number' ? [[{}, value]] : (value ?? []);
  const [first] = samples;
  if (!first) return;
  const gauge = new Gauge({ name, help, labelNames: Object.keys(first[0]), registers: [registry] });
  for (const [labels, sample] of samples) gauge.set(labels, sample);
}
