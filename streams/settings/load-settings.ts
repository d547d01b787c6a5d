import { existsSync, readFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { type Document, isNode, isPair, isScalar, LineCounter, parseDocument, visit, YAMLParseError } from 'yaml';
import type { z } from 'zod';
import { Mistake } from '../../processors/mistake.ts';
import { archiveInFull, isUrl } from './archive-settings.ts';
import { plainSettings, type Settings, settingsSchema } from './settings.ts';
import { withFilesIn, wordSettings } from './word-settings.ts';

const DEFAULT_FILE = 'tingfeng.yaml';

const LISTS_OF_TEXT = ['rules', 'subscriptions', 'channels', 'monitors', 'categories', 'dictionary', 'stopWords'];

/** Says where a key was given, in words that a user can follow back to it. */
type Locate = (path: PropertyKey[]) => string;

export function variableFor(key: string): string {
  return `TINGFENG_${key.replace(/[A-Z]/g, '_$&').toUpperCase()}`;
}

/** A command's options win over the environment, and that over the file. */
export function loadSettings({
  config,
  ...options
}: {
  config?: string;
  data?: string;
  port?: string;
  zone?: string;
}): Settings {
  const file = config ?? process.env.TINGFENG_CONFIG ?? (existsSync(DEFAULT_FILE) ? DEFAULT_FILE : undefined);
  const { values, locate } = file ? readFile(file) : { values: {}, locate: dotted };
  const origins = new Map<PropertyKey | undefined, string>();
  for (const key of Object.keys(plainSettings)) {
    const option = (options as Record<string, unknown>)[key];
    const value = option ?? (process.env[variableFor(key)] || undefined);
    if (value === undefined) continue;
    values[key] = value;
    origins.set(key, option === undefined ? variableFor(key) : `--${key}`);
  }
  // It says where, or `off`, and leaves the file's other keys for the archive as they are.
  const archive = process.env[variableFor('archive')];
  if (archive) {
    values.archive = Object.assign({}, archiveInFull(values.archive), { enabled: true }, archiveInFull(archive));
    origins.set('archive.to', variableFor('archive'));
  }
  const retention = process.env[variableFor('retention')];
  if (retention) {
    values.retention = retention;
    origins.set('retention', variableFor('retention'));
  }
  const settings = settingsFrom(values, (path) => origins.get(dotted(path)) ?? locate(path));
  const ruleFiles = ((values.rules ?? []) as { file?: string }[]).flatMap((entry) => entry.file ?? []);
  return { ...settings, file, ruleFiles };
}

/** The keys that bear on what is made of a message, as against where messages come from and go. */
const ANALYSIS_KEYS = ['zone', 'model', 'dictionary', 'stopWords', 'rules', 'monitors', 'categories', 'followHeat'];

/** For a run that stands alone: of a file it takes only how to analyse, and of the environment nothing. */
export function analysisSettings({
  config,
  ...options
}: {
  config?: string;
  data: string;
  zone?: string;
  model?: string;
}): Settings {
  const { values, locate } = config ? readFile(config) : { values: {}, locate: dotted };
  // Unknown keys stay in, so that a misspelt one is reported.
  const bearsOnAnalysis = (key: string): boolean => ANALYSIS_KEYS.includes(key) || !(key in settingsSchema.in.shape);
  const given = Object.entries(options).filter(([, value]) => value !== undefined);
  return settingsFrom(
    Object.fromEntries([...Object.entries(values).filter(([key]) => bearsOnAnalysis(key)), ...given]),
    (path) => (given.some(([key]) => key === path[0]) ? `--${String(path[0])}` : locate(path)),
  );
}

/** Validates settings that are given whole, with no regard to the environment. */
export function settingsFrom(values: object, locate: Locate = dotted): Settings {
  const { data: settings, error } = settingsSchema.safeParse(values);
  if (settings) return { ...settings, data: resolve(settings.data) };
  throw new Mistake('invalid_settings', error.issues.flatMap((issue) => explain(issue, locate)).join('\n'));
}

function explain(issue: z.core.$ZodIssue, locate: Locate): string[] {
  if (issue.code !== 'unrecognized_keys') return [`${locate(issue.path)}: ${issue.message}`];
  const known = keysAt(issue.path).join(', ');
  return issue.keys.map((key) => `${locate([...issue.path, key])}: there is no such key. The keys here are ${known}.`);
}

function keysAt(path: PropertyKey[]): string[] {
  type Node = { properties?: Record<PropertyKey, Node>; items?: Node; oneOf?: Node[]; anyOf?: Node[] };
  // A value of several types, such as a channel, has the same keys in each.
  const fieldsOf = (node?: Node): Node['properties'] =>
    node?.properties ?? (node && fieldsOf((node.oneOf ?? node.anyOf)?.[0]));
  let node = settingsSchema.toJSONSchema({ io: 'input', unrepresentable: 'any' }) as Node | undefined;
  for (const step of path) node = typeof step === 'number' ? node?.items : fieldsOf(node)?.[step];
  return Object.keys(fieldsOf(node) ?? {});
}

function dotted(path: PropertyKey[]): string {
  return path
    .map((step) => (typeof step === 'number' ? `[${step}]` : `.${String(step)}`))
    .join('')
    .slice(1);
}

function readFile(file: string): { values: Record<string, unknown>; locate: Locate } {
  const lines = new LineCounter();
  const document = parseFile(file, lines);
  // As numbers, the rules 3.10 and 0571 would lose a digit.
  visit(document, {
    Scalar(_, node, path) {
      const list = path.find(isPair)?.key;
      if (isScalar(list) && LISTS_OF_TEXT.includes(String(list.value)) && node.value !== null) {
        node.value = node.source;
      }
    },
  });
  const given: unknown = document.toJS() ?? {};
  if (typeof given !== 'object' || Array.isArray(given)) {
    throw new Mistake('invalid_settings', `${file} must hold lines of the form "key: value", such as "port: 8700".`);
  }
  // A key with nothing after it is as good as absent.
  const values = Object.fromEntries(Object.entries(given as object).filter(([, value]) => value !== null));
  for (const key of ['data', 'model'])
    if (typeof values[key] === 'string') values[key] = resolve(dirname(file), values[key]);
  for (const key of Object.keys(wordSettings)) values[key] &&= withFilesIn(dirname(file), values[key]);
  if (Array.isArray(values.rules)) values.rules = withFilesIn(dirname(file), values.rules);
  const archive = archiveInFull(values.archive) as { to?: unknown };
  if (typeof archive.to === 'string' && archive.to.trim() && !isUrl(archive.to.trim())) {
    values.archive = { ...archive, to: resolve(dirname(file), archive.to) };
  }

  function lineOf(path: PropertyKey[]): number {
    const node = document.getIn(path, true);
    return isNode(node) || path.length === 0
      ? lines.linePos((isNode(node) && node.range?.[0]) || 0).line
      : lineOf(path.slice(0, -1));
  }
  return { values, locate: (path) => `${file}:${lineOf(path)}: ${dotted(path)}` };
}

function parseFile(file: string, lineCounter: LineCounter): Document {
  let yaml: string;
  try {
    yaml = new TextDecoder('utf-8', { fatal: true }).decode(readFileSync(file));
  } catch (error) {
    throw new Mistake('invalid_settings', `Cannot read ${file} as UTF-8 text: ${(error as Error).message}`);
  }
  // Plain errors, because pretty ones quote the line, which may hold a password.
  const document = parseDocument(yaml, { lineCounter, prettyErrors: false });
  // To YAML, a rule such as *ST股 points at an anchor that is not there.
  visit(document, {
    Alias(_, alias) {
      if (alias.resolve(document)) return;
      const [start = 0, end = 0] = alias.range ?? [];
      document.errors.push(new YAMLParseError([start, end], 'BAD_ALIAS', 'A value starts with *'));
    },
  });
  const [error] = document.errors;
  if (!error) return document;
  const mend = "Indent with spaces, and put 'single quotes' around a value that holds quotes, a colon, a * or a #.";
  throw new Mistake('invalid_settings', `${file}:${lineCounter.linePos(error.pos[0]).line}: ${error.message}. ${mend}`);
}
