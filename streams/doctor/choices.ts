import { readFileSync, statSync } from 'node:fs';
import type { Settings } from '../settings/settings.ts';
import { type Finding, fault, ok, warning } from './findings.ts';

export function checkNode(): Finding {
  const { engines } = JSON.parse(readFileSync(new URL(import.meta.resolve('#package/package.json')), 'utf8'));
  const needed = Number(/\d+/.exec(engines.node)?.[0]);
  const { node } = process.versions;
  return Number.parseInt(node, 10) >= needed
    ? ok('Node', node)
    : fault('Node', `${node} is too old.`, `Install Node ${needed}.`);
}

export async function checkModel({ model }: Settings): Promise<Finding[]> {
  const classifier = await (await import('../../processors/classifier/classifier.ts')).loadClassifier(model);
  await classifier.classify(['食堂今天很好吃']);
  return [ok('model', `${model ?? 'The shipped one'} loads and answers.`)];
}

/** Settings that are valid, and may still not be what was meant. */
export function* checkChoices({ file, host, publicUrl, retention }: Settings): Generator<Finding> {
  const holdsSecret = (text: string): boolean => /^[^#\n]*(:\/\/[^\s/]*:\S+@|\b(secret|cookie|password):)/m.test(text);
  if (file && process.platform !== 'win32' && statSync(file).mode & 0o004 && holdsSecret(readFileSync(file, 'utf8')))
    yield warning('settings', `${file} holds a secret, and any user may read it.`, `Run chmod o-r on it.`);
  if (!/^(127\.|::1$|localhost$)/.test(host) && !publicUrl?.startsWith('https:')) {
    const remedy = 'Unless the network is trusted, put a proxy with TLS in front, and set "publicUrl" to its address.';
    yield warning('settings', `It listens on ${host} with no https address, so passwords travel in the clear.`, remedy);
  }
  const unset = Object.entries(retention).flatMap(([kind, period]) => (period === null ? kind : []));
  if (unset.length === 0) yield ok('retention', 'Everything has a period.');
  else {
    const remedy = 'Set "retention", such as "retention: 180d", unless the disk has room for ever.';
    yield warning('retention', `These are kept for ever: ${unset.join(', ')}.`, remedy);
  }
}
